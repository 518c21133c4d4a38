"""A bot's files as they were when a run began, so that an edit cannot change who plays."""

import hashlib
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from engines.errors import InputError


@dataclass(frozen=True)
class Snapshot:
    """The empty snapshot holds nothing back: every file is read as it is now."""

    sources: Mapping[Path, bytes] = field(default_factory=dict)
    """These Python files are run from the content that is held here."""
    digests: Mapping[Path, str] = field(default_factory=dict)
    """Programs and weights are read from the disk, so they can only be checked against these."""
    taken_at: float | None = None
    """A module that was not foreseen must not have been edited since this time."""

    @classmethod
    def of(cls, sources: Iterable[Path], others: Iterable[Path]) -> "Snapshot":
        return cls(
            {file: file.read_bytes() for file in sources},
            {file: digest_of(file) for file in others},
            time.time(),
        )

    def check(self) -> None:
        """Raise an InputError if a program or a weights file is no longer what it was."""
        for file, digest in self.digests.items():
            if digest_of(file) != digest:
                raise changed_error(file)


def changed_error(file: Path | str) -> InputError:
    return InputError(f"{file} has changed since the run began, so the run stops here")


def digest_of(file: Path) -> str:
    """Return a hash of the file's content, or the empty string if it cannot be read."""
    try:
        with file.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    except OSError:
        return ""
