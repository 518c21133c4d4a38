"""How the time to read a file grows with its size, and how soon an outsize one is refused."""

import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from engines.bench import Figure
from engines.system.processes import module_command, module_environment

_ROOT = "(;SZ[15]RU[freestyle];B[hh]"
_GROWING: dict[str, tuple[str, int, Callable[[int], str]]] = {
    "nodes without moves": (
        "convert",
        20_000,
        lambda count: f"{_ROOT}{_numbered(';C[{}]', count)})",
    ),
    "variations": ("convert", 20_000, lambda count: f"{_ROOT}{_numbered('(;W[ii]C[{}])', count)})"),
    "games that differ only in comments": (
        "import",
        500,
        lambda count: _numbered(_ROOT + "C[{}])", count),
    ),
}
"""Each kind of input has a command, the smaller count of items, and the text for a count."""
_OUTSIZE: dict[str, Callable[[], str]] = {
    "empty nodes": lambda: f"({';' * 9_000_000})",
    "empty values": lambda: f"(;XX{'[]' * 4_900_000})",
    "brackets": lambda: "[" * 9_000_000,
    "lines of moves": lambda: "a1 b2 c3\n" * 1_000_000,
}


def figures() -> Iterator[Figure]:
    """Each time is of a whole command, with its start-up, as a user would wait for it."""
    for name, (command, count, text_for) in _GROWING.items():
        small, large = (_seconds(command, text_for(items)) for items in (count, 10 * count))
        note = f"{count:,} in {small:.2f} s"
        yield Figure(f"Ten times the {name}", large / small, "times", at_most=10, note=note)
    seconds = {name: _seconds("convert", text(), status=2) for name, text in _OUTSIZE.items()}
    slowest = max(seconds, key=seconds.__getitem__)
    yield Figure("Refusing a file", seconds[slowest], "s", at_most=10, note=f"worst: {slowest}")


def _numbered(pattern: str, count: int) -> str:
    return "".join(map(pattern.format, range(count)))


def _seconds(command: str, text: str, status: int = 0) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "games")
        file.write_text(text)
        environment = module_environment() | {"XDG_DATA_HOME": folder}
        started = time.perf_counter()
        done = subprocess.run(
            module_command("tui", command, str(file)), env=environment, capture_output=True
        )
        if done.returncode != status:
            raise OSError(f"{command} ended with status {done.returncode}")
        return time.perf_counter() - started
