"""Output for streams that cannot carry our drawing characters."""

import codecs
import io
import sys

_HANDLER = "inarow-plain"


def carry_any_text() -> None:
    codecs.register_error(_HANDLER, _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def can_draw() -> bool:
    return codecs.lookup(sys.stderr.encoding).name.startswith("utf")


def _plainly(error: UnicodeError) -> tuple[bytes, int]:
    from tui.terminal.ascii_filter import to_ascii

    assert isinstance(error, UnicodeEncodeError)
    return to_ascii(error.object[error.start : error.end]).encode("ascii", "replace"), error.end
