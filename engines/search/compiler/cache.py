"""The folder of compiled code. It imports no Numba, so the app can ask what is ready at no cost.

Numba's own cache misses edits to imported files and trusts whatever it reads. This one is keyed by
all that the code depends on and checks every file, so a bad entry only costs a compile.
"""

import atexit
import contextlib
import functools
import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path

from engines.games import GAMES
from engines.system.files import cache_folder, write_atomically

FOLDER_VARIABLE = "INAROW_KERNEL_FOLDER"
"""It overrides the folder. It is how a child process learns which one its parent settled on."""

_TEMPORARY_PREFIX = "inarow-temporary-"
_PLAIN = ("conventions.py", "levels.py", "profile.py")
"""No compiled code imports these modules of a game, so an edit to one compiles nothing."""
_DIGEST_BYTES = hashlib.sha256().digest_size
_PRUNE_AFTER_SECONDS = 14 * 24 * 3600


@functools.cache
def folder() -> Path:
    """Return the user's cache if it can be written, or else a folder that lasts as long as the
    process.
    """
    if inherited := os.environ.get(FOLDER_VARIABLE):
        return Path(inherited)
    preferred = preferred_folder()
    with contextlib.suppress(OSError):
        write_atomically(preferred / "last-used", b"")
        _prune(preferred.parent)
        return preferred
    with contextlib.suppress(OSError):
        temporary = tempfile.mkdtemp(prefix=_TEMPORARY_PREFIX)
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        os.environ[FOLDER_VARIABLE] = temporary
        return Path(temporary)
    return preferred


@functools.cache
def preferred_folder() -> Path:
    return cache_folder() / "kernels" / _fingerprint()


def is_lasting() -> bool:
    """Return whether what is compiled now will be there for the next run."""
    return not folder().name.startswith(_TEMPORARY_PREFIX)


def read(name: str) -> bytes | None:
    """Return an entry's content, or None if it is missing or damaged."""
    try:
        stored = (folder() / name).read_bytes()
    except OSError:
        return None
    digest, content = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
    return content if hashlib.sha256(content).digest() == digest else None


def write(name: str, content: bytes) -> None:
    with contextlib.suppress(OSError):
        write_atomically(folder() / name, hashlib.sha256(content).digest() + content)


def mark_ready(engine: str, entries: Iterable[str]) -> None:
    """Note the entries that an engine needs in order to start without compiling."""
    write(f"{engine}.ready", "\n".join(sorted(entries)).encode())


def is_ready(engine: str) -> bool:
    entries = read(f"{engine}.ready")
    return entries is not None and all(read(name) for name in entries.decode().split())


def _fingerprint() -> str:
    from llvmlite import binding

    toolchain = (sys.version, *map(version, ("numba", "llvmlite", "numpy")))
    # A home folder can be shared by machines whose processors differ.
    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    switches = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    digest = hashlib.sha256(repr((toolchain, processor, switches)).encode())
    for source in _sources():
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _sources() -> Iterator[Path]:
    """Yield all that compiled code may import, since tables of the rules are baked into it."""
    search = Path(__file__).parents[1]
    for shared in (search, search.with_name("games")):
        yield from sorted(shared.rglob("*.py"))
    for game in GAMES.values():
        yield from sorted(set(game.folder.glob("*.py")) - {game.folder / one for one in _PLAIN})
        for part in ("kernel", "master", "proof"):
            yield from sorted(game.folder.glob(f"{part}/*.py"))


def _prune(parent: Path) -> None:
    """Remove what other versions compiled, once nothing has used it for a while."""
    for stamp in parent.glob("*/last-used"):
        with contextlib.suppress(OSError):
            if time.time() - stamp.stat().st_mtime > _PRUNE_AFTER_SECONDS:
                shutil.rmtree(stamp.parent)
