"""The dialogs that import a game from a file and export one to a file."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from engines import InputError
from engines.errors import printable
from engines.games import GAMES
from engines.records import GameRecord
from engines.records.formats import open_games, write_game
from engines.records.formats.reading import Assumptions, FoundGame
from engines.system.files import describe, write_atomically
from tui.screens.base import AppScreen
from tui.text import wording

_LONGEST_MENU = 1000


def export_game(screen: AppScreen, record: GameRecord) -> None:
    def write(path: Path, text: str) -> None:
        try:
            write_atomically(path, text.encode(), wait_for_disk=True)
        except OSError as error:
            _report(screen, f"Cannot write {path}: {error.strerror or describe(error)}")
        else:
            screen.notify(f"Saved {path.absolute()}", markup=False)

    def chosen(name: str) -> None:
        path = _path(name)
        try:
            text = write_game(record, path.suffix.lstrip(".") or "json")
        except InputError as error:
            _report(screen, str(error))
            return
        if os.path.lexists(path):
            screen.confirm("Export", f"Replace {path}?", lambda: write(path, text))
        else:
            write(path, text)

    question = "Its ending picks the format: .json, .txt, or for Gomoku .sgf or .psq."
    screen.ask("Export to a file", question, f"{record.position.game}.json", chosen)


def import_game(screen: AppScreen, then: Callable[[GameRecord], object]) -> None:
    def chosen(name: str) -> None:
        if name.lower().endswith(".psq"):
            rules = list(GAMES["gomoku"].rules)
            screen.pick(
                "A .psq does not record its rule", rules, lambda index: read(name, rules[index])
            )
        else:
            read(name, None)

    def read(name: str, rule: str | None) -> None:
        try:
            choose_game(screen, open_games(_path(name), Assumptions(rule=rule)), then)
        except InputError as error:
            _report(screen, str(error))

    screen.ask("Import a game", "A file of JSON, SGF, .psq or plain moves.", "", chosen)


def choose_game(
    screen: AppScreen, games: Sequence[FoundGame], then: Callable[[GameRecord], object]
) -> None:
    def load(index: int) -> None:
        try:
            record = games[index].load()
        except InputError as error:
            _report(screen, str(error))
            return
        if games[index].note:
            screen.notify(wording.sentence(games[index].note), markup=False)
        then(record)

    if len(games) == 1:
        load(0)
    else:
        shown = games[:_LONGEST_MENU]
        more = f"; the first {len(shown):,} are listed" if len(shown) < len(games) else ""
        screen.pick(
            f"The file holds {len(games):,} games{more}", [game.title for game in shown], load
        )


def _path(name: str) -> Path:
    """Terminals put quotes around a file that is dragged in."""
    return Path(os.path.expanduser(name.strip().strip("'\"")))  # noqa: PTH111


def _report(screen: AppScreen, problem: str) -> None:
    screen.notify(printable(problem), severity="error", markup=False, timeout=15)
