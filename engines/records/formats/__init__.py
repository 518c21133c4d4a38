"""Opens and writes game files. A file's format is told by its content, not its name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from engines.errors import InputError, RecordError, quote
from engines.games import GAMES
from engines.games.opening import FREE
from engines.records.formats import movelist, native, pgn, psq, sgf, sgf_writing, yixin
from engines.records.formats.charsets import text_of
from engines.records.formats.reading import Assumptions, FoundGame
from engines.records.formats.replaying import remarked
from engines.records.formats.sgf_syntax import CONTROL_CHARACTER, is_sgf
from engines.records.record import GameRecord
from engines.system.files import read_limited
from engines.system.text import plain_lines

WRITERS: dict[str, Callable[[GameRecord], str]] = {
    "json": native.write,
    "sgf": sgf_writing.write,
    "psq": psq.write,
    "text": movelist.write,
}
_READERS = (
    (psq.is_psq, psq.read),
    (pgn.is_pgn, pgn.read),
    (is_sgf, sgf.read),
    (yixin.is_sav, yixin.read),
    (psq.is_rec, psq.read_rec),
)


def open_games(path: Path, assumed: Assumptions) -> list[FoundGame]:
    """One game or more. Every error, now or on loading a game, names the file."""
    content = read_limited(path)

    def load(game: FoundGame) -> GameRecord:
        with _blaming(path):
            return game.load()

    with _blaming(path):
        return [replace(game, load=partial(load, game)) for game in games_in(content, assumed)]


def games_in(content: bytes, assumed: Assumptions) -> list[FoundGame]:
    """Return the games in a file's bytes."""
    text, doubt = text_of(content, assumed.encoding)
    games = read_games(text, assumed)

    def load(game: FoundGame) -> GameRecord:
        return remarked(game.load(), doubt)

    return [replace(game, load=partial(load, game)) for game in games] if doubt else games


def read_games(text: str, assumed: Assumptions) -> list[FoundGame]:
    """From a file, a paste or a flag."""
    text = plain_lines(text)
    if native.is_json(text):
        return native.read_all(text)
    return next((read for fits, read in _READERS if fits(text)), movelist.read)(text, assumed)


def format_of(path: Path) -> str:
    return path.suffix.removeprefix(".") or "json"


def write_game(record: GameRecord, format_name: str) -> str:
    return WRITERS[_known(format_name)](record)


def left_out(record: GameRecord, format_name: str) -> str:
    """What only JSON would keep, as a remark. Empty if there is nothing."""
    name, position = _known(format_name), record.position
    is_bare = name in ("psq", "text")
    parts = {
        "the rule": name == "psq" and position.rule != GAMES[position.game].default_rule,
        "the result": is_bare and record.verdict is not None,
        "the opening rule": name != "json" and record.opening.rule != FREE,
        "the clocks": is_bare and record.clock is not None,
        "variations and comments": is_bare and (bool(record.undone) or record.is_annotated),
        "the comment": is_bare and bool(record.comment),
        "control characters": name == "sgf" and _has_control_characters(record),
    }
    lost = [name for name, is_there in parts.items() if is_there]
    return f"this format leaves out {', '.join(lost)}, which JSON keeps" if lost else ""


def _has_control_characters(record: GameRecord) -> bool:
    comments = [node.note.comment or "" for node in record.cursor().path()[0].subtree()]
    return any(map(CONTROL_CHARACTER.search, [record.comment, *comments]))


def _known(format_name: str) -> str:
    name = {"txt": "text", "jsonl": "json"}.get(format_name.lower(), format_name.lower())
    if name not in WRITERS:
        raise RecordError(f"unknown format {quote(format_name)}: choose from {', '.join(WRITERS)}")
    return name


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise RecordError(f"{path}: {error}") from None
