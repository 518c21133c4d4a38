"""`inarow library`."""

import re
from contextlib import closing
from pathlib import Path
from typing import Annotated

from engines import InputError, new_game, parse_moves
from engines.errors import printable, quote
from engines.games import GAMES
from engines.records import write_records
from engines.records.formats import format_of, native, remark_on_losses
from engines.records.library import Library, Query, Shelf, Summary
from engines.system.files import write_atomically
from tui.cli import options
from tui.cli.notes import note
from tui.cli.options import option
from tui.cli.output import print_table
from tui.text import wording

_ALL = "all"
_SHELVES = [*map(str, Shelf), _ALL]
_MOST_LISTED = 1000
_RESULTS = {None: "draw", 0: "1-0", 1: "0-1"}


def library(
    shelf: Annotated[str, option("--shelf", "SHELF", f"{', '.join(_SHELVES)}.")] = _ALL,
    game: Annotated[str | None, option("--game", "GAME", "Only this game.")] = None,
    rule: Annotated[str | None, option("--rule", "RULE", "Only this rule.")] = None,
    player: Annotated[
        str | None, option("--player", "NAME", "Only this player, by a whole word of the name.")
    ] = None,
    text: Annotated[
        str, option("--text", "WORDS", "Only games with these words in names or comments.")
    ] = "",
    moves: Annotated[str, option("--moves", "MOVES", "Only games that began with these.")] = "",
    out: Annotated[
        Path | None, option("--out", "FILE", "Export the games. The ending picks the format.")
    ] = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """List or export the stored games."""
    if shelf.lower() not in _SHELVES:
        raise InputError(f"unknown shelf {quote(shelf)}: choose from {', '.join(_SHELVES)}")
    if printable(text) != text:
        raise InputError(f"--text has {quote(text)}, with characters that no stored text has")
    if out is not None:
        options.refuse_to_replace(out, force)
    game, rule = game and new_game(game.lower()).game, rule and _known_rule(rule.lower(), game)
    with closing(Library()) as stored:
        if out is not None and out.resolve() == stored.database.path.resolve():
            raise InputError(f"{out} is the library itself: export to another file")
        found: dict[int, tuple[Shelf, Summary]] = {}
        for one in Shelf if shelf.lower() == _ALL else [Shelf(shelf.lower())]:
            players = _players_named(stored, one, player) if player else ()
            query = Query(one, game, rule, players, text=text, moves=tuple(parse_moves(moves)))
            for summary in stored.find(query):
                found.setdefault(summary.id, (one, summary))
        records = [_record(stored, game_id, shelf.lower()) for game_id in found] if as_json else []
        if out is not None:
            _export(stored, {game_id: one for game_id, (one, _) in found.items()}, out)
    for problem in stored.problems:
        note(problem)
    if as_json:
        print("[", ",\n".join(filter(None, records)), "]", sep="\n")
    elif out is not None:
        print(f"Exported {wording.plural(len(found), 'game')} to {out}.")
    else:
        _print_list(list(found.values()))


def _known_rule(rule: str, game: str | None) -> str:
    games = [GAMES[game.lower()]] if game else GAMES.values()
    known = list(dict.fromkeys(name for one in games for name in one.rules))
    if rule not in known:
        choices = f"choose from {', '.join(known)}" if known else f"{game} has only one"
        raise InputError(f"unknown rule {quote(rule)}: {choices}")
    return rule


def _players_named(stored: Library, shelf: Shelf, wanted: str) -> tuple[str, ...]:
    """Return the names that have these words, and the words themselves, which may match nobody."""
    whole_words = re.compile(rf"(?<!\w){re.escape(wanted.strip().casefold())}(?!\w)")
    names = stored.values_of("name", shelf)
    return tuple(name for name in names if whole_words.search(name.casefold())) or (wanted,)


def _record(stored: Library, game_id: int, shelf: str) -> str | None:
    """Among past games, one whose end was undone is given as it first ended."""
    text = stored.json_of(game_id)
    if text is not None and shelf == Shelf.PAST and '"first_ending"' in text:
        return native.write(native.read(text).as_it_counts).strip()
    return text


def _export(stored: Library, shelves: dict[int, Shelf], path: Path) -> None:
    if not shelves:
        raise InputError("no game matches, so there is nothing to export")
    format_name = format_of(path).lower()
    if format_name in ("json", "jsonl"):
        records = list(filter(None, map(stored.exported, shelves)))
        text = "\n".join(records) if format_name == "jsonl" else "[" + ",\n".join(records) + "]"
        write_atomically(path, f"{text}\n".encode(), wait_for_disk=True)
        return
    games = [stored.open(game_id, shelf)[0] for game_id, shelf in shelves.items()]
    write_records(path, games)
    for remark in dict.fromkeys(
        filter(None, (remark_on_losses(game, format_name) for game in games))
    ):
        note(remark)


def _print_list(games: list[tuple[Shelf, Summary]]) -> None:
    if not games:
        print("No game matches.")
        return
    rows = (
        (
            shelf,
            game.date[:10],
            f"{game.game} {game.rule or ''}",
            *game.shown_players,
            _RESULTS[game.outcome.winner] if game.outcome else "",
            str(game.move_count),
        )
        for shelf, game in games[:_MOST_LISTED]
    )
    print_table(("Shelf", "Date", "Game", "First", "Second", "Result", "Moves"), rows, 6)
    if len(games) > _MOST_LISTED:
        print(f"... and {len(games) - _MOST_LISTED:,} more, which --json and --out include.")
