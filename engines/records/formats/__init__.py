"""Opens and writes game files. A file's format is told by its content, not its name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from engines.errors import InputError, RecordError, quote
from engines.games.opening import FREE
from engines.records.formats import movelist, native, psq, sgf
from engines.records.formats.reading import Assumptions, FoundGame, RuleMismatchError
from engines.records.record import GameRecord
from engines.system.files import decode, read_limited

WRITERS: dict[str, Callable[[GameRecord], str]] = {
    "json": native.write,
    "sgf": sgf.write,
    "psq": psq.write,
    "text": movelist.write,
}


def open_games(path: Path, assumed: Assumptions) -> list[FoundGame]:
    """One game or more. Every error, now or on loading a game, names the file."""
    content = read_limited(path)

    def load(game: FoundGame) -> GameRecord:
        with _blaming(path):
            return game.load()

    with _blaming(path):
        return [replace(game, load=partial(load, game)) for game in read_games(content, assumed)]


def _text_of(content: bytes) -> str:
    """A declared charset is only tried on bytes that are not Unicode, and only for their names.

    A wrong one can swallow the brackets of SGF, and moves with them.
    """
    text = decode(content)
    if text == decode(content, "ascii"):
        return text
    mended = sgf.without_false_escapes(content)
    if sgf.is_sgf(text):
        text = decode(mended)
    if charset := sgf.declared_charset(content):
        with suppress(LookupError, ValueError):
            declared = decode(content, charset)
            if "\ufffd" in declared:
                declared = decode(mended, charset)
            is_balanced = declared.count("[") == declared.count("]")
            if is_balanced and declared.count(";") == text.count(";"):
                return declared
    return text


def read_games(content: bytes, assumed: Assumptions) -> list[FoundGame]:
    text = _text_of(content)
    if text.lstrip().startswith(("{", "[")):
        return native.read_all(text)
    if psq.is_psq(text):
        return psq.read(text, assumed)
    return (sgf.read if sgf.is_sgf(text) else movelist.read)(text, assumed)


def format_of(path: Path) -> str:
    return path.suffix.removeprefix(".") or "json"


def write_game(record: GameRecord, format_name: str) -> str:
    name = {"txt": "text"}.get(format_name.lower(), format_name.lower())
    if name not in WRITERS:
        raise RecordError(f"unknown format {quote(format_name)}: choose from {', '.join(WRITERS)}")
    return WRITERS[name](record)


def left_out(record: GameRecord, format_name: str) -> str:
    """What only JSON would keep, as a remark. Empty if there is nothing."""
    line = record.cursor().path()
    parts = {
        "the opening rule": record.opening.rule != FREE,
        "the clocks": record.clock is not None,
        "undone moves": bool(record.undone) or any(len(node.children) > 1 for node in line),
    }
    lost = [name for name, is_there in parts.items() if is_there and format_name.lower() != "json"]
    return f"this format leaves out {' and '.join(lost)}, which JSON keeps" if lost else ""


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except RuleMismatchError as error:
        raise RuleMismatchError(f"{path}: {error}", error.fitting_rule) from None
    except InputError as error:
        raise RecordError(f"{path}: {error}") from None
