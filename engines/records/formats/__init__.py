"""Opens and writes game files. A file's format is told by its content, not its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from engines.errors import InputError, RecordError, quote
from engines.games import GAMES
from engines.records.formats import movelist, native
from engines.records.formats.charsets import text_of
from engines.records.formats.reading import (
    Assumptions,
    FoundGame,
    Writer,
    all_readers,
    conventions_of,
    moves_only,
)
from engines.records.formats.replaying import remarked
from engines.records.record import GameRecord
from engines.system.files import read_limited
from engines.system.text import plain_lines

_OWN_WRITERS = {
    "json": Writer(native.write, lambda record: [], holds_many_games=True),
    "text": Writer(movelist.write, moves_only),
}
_OTHER_NAMES = {"txt": "text", "jsonl": "json"}


def open_games(path: Path, assumed: Assumptions) -> list[FoundGame]:
    """Return a file's games, one at least.

    Every error, now or on loading a game, names the file.
    """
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
    """Return the games in the text of a file, a paste or a flag."""
    text = plain_lines(text)
    if native.is_json(text):
        return native.read_all(text)
    for reader in all_readers():
        if reader.recognises(text):
            return reader.read(text, assumed)
    return movelist.read(text, assumed)


def format_of(path: Path) -> str:
    return path.suffix.removeprefix(".") or "json"


def writers() -> dict[str, Writer]:
    """Return every format that can be written, by name."""
    found = dict(_OWN_WRITERS)
    for game in GAMES:
        found |= conventions_of(game).writers
    return found


def writer_named(format_name: str) -> Writer:
    name, known = format_name.lower(), writers()
    if (writer := known.get(_OTHER_NAMES.get(name, name))) is None:
        raise RecordError(f"unknown format {quote(format_name)}: choose from {', '.join(known)}")
    return writer


def write_game(record: GameRecord, format_name: str) -> str:
    writer, game = writer_named(format_name), record.position.game
    if writer not in (*_OWN_WRITERS.values(), *conventions_of(game).writers.values()):
        owner = next(one for one in GAMES if writer in conventions_of(one).writers.values())
        raise RecordError(
            f"{format_name} holds {GAMES[owner].title} only: write {game} as json or text"
        )
    return writer.write(record)


def remark_on_losses(record: GameRecord, format_name: str) -> str:
    """Return a remark on what only JSON would keep, or the empty string if nothing is lost."""
    lost = writer_named(format_name).left_out(record)
    return f"this format leaves out {', '.join(lost)}, which JSON keeps" if lost else ""


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise RecordError(f"{path}: {error}") from None
