"""Remakes the screenshots by playing the real app in a terminal: `python screenshots/remake.py`.

Names on the command line choose which ones.
"""

import sys
import tempfile
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from engines import Limit, new_game
from engines.arena.openings import Openings
from engines.arena.tournament import Tournament
from engines.bench.terminal import DOWN, ENTER, LEFT, RIGHT, UP, Terminal
from engines.bots.compiling import all_jobs
from engines.games import GAMES
from engines.records import HUMAN
from engines.records.store import GameStore
from picture import to_png

SMALL, MEDIUM, LARGE = (80, 24), (112, 35), (160, 50)

GOMOKU = "h8 i9 j8 i8 i7 h6 k9 l10 h7 j7 g9 k6 l5 i10 i11 g7 f8 h10 g10"
GOMOKU_WON = "h8 i9 i8 j8 h10 h9 g9 i7 f8 i11 e7 k9 d6"
GOMOKU_LOST = "h8 i9 f8 i8 i7 g9 f9 h7 f7 f6 e8 g6 j9 g10 g8 d8 e6 h9 j7 e9 d5 c4 j8 f11 e12 j6 h6"
RENJU = "h8 h9 g9 i7 g7 i9 f8 f10 j9 i10 i11 k10"
ULTIMATE_CLOSE = "f4 g2 c4 g1 a1 b3 d8 a6 c8 h6 d9 c7 g3 b7 f2 i5 h4 f3 i9 h8 f5 g5 b4 e3"
ULTIMATE = "e5 d6 b8 e6 e8 f6 g9 a7 c3 g7 a1 b2 h5 e2 h6 d9 c9 i7 g2 a5 c6 h7 e1 f1 h3"
WAIT = "wait:"


@dataclass
class Shot:
    """Each step is keys to type, seconds to let pass, or `WAIT` and text to wait for."""

    name: str
    size: tuple[int, int]
    arguments: list[str]
    steps: list[str | float] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    past_games: bool = False


def fill_library(home: Path) -> None:
    """A level stands in for the human."""
    store = GameStore(home / "data" / "inarow" / "games")
    for seed, (game, bot) in enumerate(product(GAMES, ("beginner", "medium", "hard"))):
        for played in Tournament(("medium", bot), Openings(new_game(game)), 2, Limit(), seed).play(
            jobs=1
        ):
            first, second = (bot if entrant else HUMAN for entrant in played.fixture.entrants)
            store.add_past(replace(played.record, players=(first, second)))


def play(game: str, moves: str, *flags: str) -> list[str]:
    return ["play", game, "--moves", moves, "--seed", "1", *flags]


MY_TURN = f"{WAIT}Your move"
SHOTS = [
    Shot("home", SMALL, [], [DOWN]),
    Shot("home-large", MEDIUM, [], [DOWN, DOWN]),
    Shot("setup", SMALL, [], [DOWN, ENTER, DOWN, DOWN, RIGHT, UP]),
    Shot("tictactoe", SMALL, play("tictactoe", "a3 b2 c1"), [MY_TURN, LEFT]),
    Shot("tictactoe-large", MEDIUM, play("tictactoe", "a3 b2 c1 c3 a1 a2 b1")),
    Shot("gomoku", SMALL, play("gomoku", GOMOKU, "-n", "19"), [MY_TURN, RIGHT, RIGHT]),
    Shot("gomoku-large", MEDIUM, play("gomoku", GOMOKU), [MY_TURN, RIGHT, RIGHT, RIGHT]),
    Shot("gomoku-light", LARGE, play("gomoku", GOMOKU_WON), ["t"]),
    Shot("ultimate", SMALL, play("ultimate", ULTIMATE), [MY_TURN, UP]),
    Shot("ultimate-large", LARGE, play("ultimate", ULTIMATE), [MY_TURN, UP]),
    Shot("ultimate-light", MEDIUM, play("ultimate", ULTIMATE), ["t", MY_TURN, UP]),
    Shot(
        "watch",
        SMALL,
        play("ultimate", "", "--first", "cutoff", "--second", "mcts:time=0.1"),
        ["+++", 15.0],
    ),
    Shot("compare", SMALL, play("tictactoe", ""), ["c", f"{WAIT}Done", ENTER]),
    Shot(
        "stepper",
        SMALL,
        play("tictactoe", "b2 b3", "--first", HUMAN, "--second", HUMAN),
        ["m", f"{WAIT}step 1 of", "c"],
    ),
    Shot("arena-setup", SMALL, [], [DOWN * 3, ENTER, DOWN * 4, RIGHT * 2]),
    Shot(
        "arena", SMALL, [], [DOWN * 3, ENTER, DOWN * 4, LEFT, ENTER, "+", f"{WAIT}Game 8", "-", 3.0]
    ),
    Shot("renju", SMALL, play("gomoku", RENJU, "--rule", "renju"), [LEFT]),
    Shot("move-numbers", MEDIUM, play("gomoku", GOMOKU_WON), ["#"]),
    Shot("analysis", MEDIUM, play("gomoku", f"{GOMOKU} j6"), ["a", 4.0]),
    Shot("analysis-tictactoe", SMALL, play("tictactoe", "b2 b3"), ["a", 1.0]),
    Shot("hint", SMALL, play("ultimate", ULTIMATE_CLOSE), ["a", 2.0, "i", f"{WAIT}Hint:"]),
    Shot("review", SMALL, play("gomoku", GOMOKU_LOST), ["v", f"{WAIT}Turning point"]),
    Shot("library", SMALL, [], [DOWN * 4, ENTER, DOWN], past_games=True),
    Shot("switch", SMALL, play("gomoku", GOMOKU), [MY_TURN, "g"]),
    Shot("help", SMALL, play("ultimate", ""), ["?"]),
    Shot("no-color", SMALL, play("gomoku", GOMOKU), [MY_TURN], {"NO_COLOR": "1"}),
    Shot("ascii", SMALL, play("ultimate", ULTIMATE, "--ascii"), [MY_TURN]),
]


def take(shot: Shot) -> bytes:
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(
            *shot.arguments, home=Path(home), size=shot.size, environment=shot.environment
        ) as app,
    ):
        if shot.past_games:
            fill_library(Path(home))
        app.wait_for("Quit")
        for step in shot.steps:
            if isinstance(step, float):
                app.watch(step)
            elif step.startswith(WAIT):
                app.wait_for(step.removeprefix(WAIT))
            else:
                app.type(step)
                app.watch(0.3)
        app.watch(0.4)
        return to_png(app.screen, zoom=1.5 if shot.size == SMALL else 1)


def main(names: list[str]) -> None:
    for job in all_jobs():
        job.run()
    for shot in SHOTS:
        if shot.name in names or not names:
            Path(__file__).with_name(f"{shot.name}.png").write_bytes(take(shot))
            print(shot.name)


if __name__ == "__main__":
    main(sys.argv[1:])
