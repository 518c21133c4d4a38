"""A child's own messages, in a file that several processes may add to at once."""

import contextlib
from pathlib import Path

_LARGEST_LOG, _LONGEST_LINE = 1 << 20, 1 << 16


class Log:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.mark = ""
        """It starts each line, and so tells apart those of games that run side by side."""
        self._partial = b""

    def write(self, chunk: bytes, *, is_last: bool = False) -> None:
        """A line waits until it is whole."""
        *lines, self._partial = (self._partial + chunk).split(b"\n")
        if self._partial and (is_last or len(self._partial) > _LONGEST_LINE):
            lines, self._partial = [*lines, self._partial], b""
        self.add(*lines)

    def add(self, *lines: bytes) -> None:
        if not lines:
            return
        with contextlib.suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab", buffering=0) as file:
                file.write(b"".join(self.mark.encode() + line + b"\n" for line in lines))
                is_full = file.tell() > _LARGEST_LOG
            if is_full:
                self.path.replace(self.path.with_suffix(".old.log"))
