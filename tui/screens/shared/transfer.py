"""The dialogs that import a game from a file and export one to a file."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from engines import InputError
from engines.errors import printable
from engines.games import GAMES
from engines.records import GameRecord
from engines.records.formats import format_of, left_out, open_games, write_game
from engines.records.formats.reading import Assumptions, FoundGame, RuleMismatchError
from engines.system.files import describe, write_atomically
from tui.screens.shared.base import AppScreen
from tui.text import wording

_LONGEST_MENU = 1000


def export_game(screen: AppScreen, record: GameRecord) -> None:
    def write(path: Path, text: str) -> None:
        try:
            write_atomically(path, text.encode(), wait_for_disk=True)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror or describe(error)}") from None
        remark = left_out(record, format_of(path))
        screen.notify(f"Saved {path.absolute()}" + f"; {remark}." * bool(remark), markup=False)

    def overwrite(path: Path, text: str) -> None:
        try:
            write(path, text)
        except InputError as error:
            screen.ask(title, str(error), str(path), accept)

    def accept(name: str) -> Callable[[], object]:
        path = _path(name)
        if os.path.isdir(path) or name.endswith(("/", os.sep)):  # noqa: PTH112 - it never raises
            raise InputError(f"{name} is a folder: add a name for the file.")
        if not os.path.isdir(path.parent):  # noqa: PTH112
            raise InputError(f"There is no folder {path.parent}.")
        text = write_game(record, format_of(path))
        if os.path.exists(path):  # noqa: PTH110
            return partial(
                screen.confirm, "Export", f"Replace {path}?", partial(overwrite, path, text)
            )
        write(path, text)
        return lambda: None

    title = "Export to a file"
    question = "Its ending picks the format: .json, .txt, or for Gomoku .sgf or .psq."
    screen.ask(title, question, f"{record.position.game}.json", accept)


def import_game(screen: AppScreen, then: Callable[[GameRecord], object]) -> None:
    def accept(name: str) -> Callable[[], object]:
        path = _path(name)
        games = open_games(path, Assumptions())
        if path.suffix.lower() == ".psq":
            return partial(ask_for_rule, path)
        return partial(choose_game, screen, games, then, partial(under_rule, path))

    def ask_for_rule(path: Path) -> None:
        rules = list(GAMES["gomoku"].rules)
        screen.pick(
            "A .psq does not record its rule",
            rules,
            lambda index: choose_game(screen, under_rule(path, rules[index]), then),
        )

    def under_rule(path: Path, rule: str) -> list[FoundGame]:
        try:
            return open_games(path, Assumptions(rule=rule))
        except InputError as error:
            _report(screen, str(error))
            return []

    screen.ask("Import a game", "A file of JSON, SGF, .psq or plain moves.", "", accept)


def choose_game(
    screen: AppScreen,
    games: Sequence[FoundGame],
    then: Callable[[GameRecord], object],
    under_rule: Callable[[str], list[FoundGame]] | None = None,
) -> None:
    def load(index: int) -> None:
        try:
            record = games[index].load()
        except RuleMismatchError as error:
            rule = error.fitting_rule
            if under_rule is None:
                _report(screen, f"{error}. They fit {rule}.")
            else:
                screen.confirm(
                    "Import",
                    printable(f"{error}. Open it as {rule}, which they fit?"),
                    lambda: choose_game(screen, under_rule(rule)[index : index + 1], then),
                )
        except InputError as error:
            _report(screen, str(error))
        else:
            if games[index].note:
                screen.notify(wording.sentence(games[index].note), markup=False)
            then(record)

    if len(games) == 1:
        load(0)
    elif games:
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
