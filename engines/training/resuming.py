"""What keeps a training run whole: one process at a time, and no unmeant change of settings."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import filelock
import msgspec

from engines.errors import InputError, WeightsError, printable

Settings = dict[str, str | int | float | bool | None]
"""It holds the values that shape a run, each under the name of its flag."""


def encode_settings(settings: Settings) -> bytes:
    return msgspec.json.encode(settings)


def decode_settings(content: bytes, path: Path) -> Settings:
    try:
        return msgspec.json.decode(content, type=Settings)
    except ValueError as error:
        raise WeightsError(f"the settings in {path} are damaged: {error}") from None


def changes(stored: Mapping[str, object], wanted: Mapping[str, object]) -> str:
    """Describe each setting that differs, or return the empty string if none does."""
    described = (
        f"{flag} {_shown(stored[flag])}, not {_shown(value)}"
        for flag, value in wanted.items()
        if stored.get(flag, value) != value
    )
    return "; ".join(described)


def refuse_changes(stored: Settings, wanted: Settings, path: Path) -> None:
    if changed := changes(stored, wanted):
        raise InputError(
            f"the run in {path} has {changed}. Go on with the new values with --change-settings, "
            "start again with --force, or name another --out"
        )


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Hold a file or a folder for this run. The system releases it however the run ends."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InputError(f"another run is training in {path}") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def sole_use_of_folder(path: Path) -> Iterator[None]:
    if path.is_file():
        raise InputError(f"{path} is a file, and --out takes a folder")
    with sole_use(path):
        yield


def _shown(value: object) -> str:
    return "unset" if value is None else printable(str(value))
