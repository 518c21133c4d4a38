"""Remakes the screenshots by playing the real app in a terminal: `python screenshots/remake.py`.

Names on the command line choose which ones.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from engines import Limit, new_game
from engines.arena.openings import Openings
from engines.arena.tournament import Tournament
from engines.bench.terminal import DOWN, ENTER, LEFT, RIGHT, UP, Terminal
from engines.bots.compiling import all_jobs
from engines.games import GAMES
from engines.records import HUMAN
from engines.records.library import Library
from pages import photograph_phones, photograph_standings
from picture import to_gif, to_png, to_svg

SMALL, MEDIUM = (80, 24), (112, 35)
FRAME_SECONDS = 0.25

GOMOKU = "h8 i9 j8 i8 i7 h6 k9 l10 h7 j7 g9 k6 l5 i10 i11 g7 f8 h10 g10 j6"
GOMOKU_NEARLY_WON = "h8 i7 h9 h10 h6 i9 i6 g11 j8 g8 j6 g6 j7 j5"
GOMOKU_LOST = "h8 i9 f8 i8 i7 g9 f9 h7 f7 f6 e8 g6 j9 g10 g8 d8 e6 h9 j7 e9 d5 c4 j8 f11 e12 j6 h6"
RENJU = "h8 h9 g9 i7 g7 i9 f8 f10 j9 i10 i11 k10"
ULTIMATE = "e5 d6 b8 e6 e8 f6 g9 a7 c3 g7 a1 b2 h5 e2 h6 d9"
STUDY = (
    "(;SZ[15]RU[renju];B[hh];W[hg];B[ig](;W[gi];B[ii];W[if](;B[jh];W[ih];B[ji])(;B[ge];W[ih]))"
    "(;W[jf];B[ii]C[Black builds below, where White has no stone.](;W[ih];B[gg])(;W[gg])))"
)
WAIT = "wait:"


@dataclass
class Scene:
    """Each step is keys to type, seconds to let pass, or `WAIT` and text to wait for."""

    size: tuple[int, int]
    arguments: list[str]
    steps: list[str | float]
    has_past_games: bool = False


def fill_library(home: Path) -> None:
    """A level stands in for the human."""
    library = Library(home / "data" / "inarow")
    for seed, (bot, game) in enumerate(product(("medium", "hard", "beginner", "easy"), GAMES)):
        start = Openings(new_game(game), plies=0)
        for played in Tournament(("medium", bot), start, 3, Limit(), seed).play(jobs=1):
            first, second = (bot if entrant else HUMAN for entrant in played.fixture.entrants)
            library.add(replace(played.record, players=(first, second), helps=frozenset()))


def play(game: str, moves: str, *flags: str) -> list[str]:
    return ["play", game, "--moves", moves, "--seed", "1", *flags]


def paste(text: str) -> str:
    return f"\x1b[200~{text}\x1b[201~"


LEARN = (DOWN * 5, ENTER, f"{WAIT}lessons done")
CHALLENGE = (*LEARN, DOWN * 19, ENTER, 0.5, "t", f"{WAIT}You play")
MY_TURN = f"{WAIT}Your move"
TWO_PEOPLE = ("--first", HUMAN, "--second", HUMAN)
TARAGUCHI = ("--rule", "renju", "--opening-rule", "taraguchi10")
STILLS = {
    "home": Scene(SMALL, [], [DOWN]),
    "lesson": Scene(SMALL, [], [*LEARN, DOWN * 12, ENTER, 0.5]),
    "challenge": Scene(SMALL, [], [*CHALLENGE, *"/i9", ENTER, 1.5, *"/g9", ENTER, 1.5]),
    "invitation": Scene(
        SMALL,
        ["play", "gomoku", "--second", "friend", "--host", "127.0.0.1", "--port", "5151"],
        [f"{WAIT}Waiting for your friend", 0.5],
    ),
    "renju": Scene(SMALL, play("gomoku", RENJU, "--rule", "renju"), [LEFT]),
    "opening": Scene(
        MEDIUM, play("gomoku", "h8 i9 j7", *TARAGUCHI, *TWO_PEOPLE), ["1", LEFT, LEFT]
    ),
    "watch": Scene(SMALL, [], [DOWN * 6, ENTER, ENTER, 20.0]),
    "arena": Scene(SMALL, [], [DOWN * 7, ENTER, ENTER, "+", f"{WAIT}Game 8", "-", 3.0]),
    "analysis": Scene(MEDIUM, play("gomoku", GOMOKU), ["a", ENTER, 4.0]),
    "review": Scene(
        SMALL, play("gomoku", GOMOKU_LOST), ["v", f"{WAIT}Find a better move", 3.5, ".", 0.5]
    ),
    "study": Scene(MEDIUM, [], [paste(STUDY), 0.5, "\t", ",,,,,>.", "a", ENTER, 3.0]),
    "editor": Scene(SMALL, play("ultimate", ULTIMATE), ["\t", "s", UP, UP]),
    "puzzle": Scene(SMALL, [], [UP * 3, ENTER, ENTER, "i", ENTER, "i", ENTER]),
    "library": Scene(MEDIUM, [], [UP, ENTER, DOWN * 3], has_past_games=True),
    "explorer": Scene(
        MEDIUM, play("gomoku", "h8 h9", "--rule", "renju", *TWO_PEOPLE), ["\t", "o", ENTER, 1.0]
    ),
    "compare": Scene(SMALL, play("tictactoe", ""), ["c", ENTER, f"{WAIT}Done", ENTER]),
    "stepper": Scene(
        SMALL, play("tictactoe", "b2 b3", *TWO_PEOPLE), ["m", f"{WAIT}step 1 of", "c"]
    ),
}
TOUR = [
    Scene(MEDIUM, [], [DOWN * 5, ENTER, 0.6, DOWN * 8, 0.6, ENTER, 2.5]),
    Scene(
        MEDIUM,
        play("gomoku", GOMOKU_NEARLY_WON),
        [1.0, *"h5", ENTER, 1.0, MY_TURN, *"g4", ENTER, 1.0, MY_TURN, *"k8", ENTER, 2.5],
    ),
    Scene(MEDIUM, play("ultimate", ULTIMATE, "--first", "cutoff", "--second", "mcts"), [7.0]),
    Scene(
        MEDIUM, play("tictactoe", "b2 b3", *TWO_PEOPLE), ["m", 0.5, *[RIGHT, 0.25] * 9, "c", 2.0]
    ),
]


def frames(scene: Scene, corner: int) -> Iterator[str]:
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(*scene.arguments, home=Path(home), size=scene.size) as app,
    ):
        if scene.has_past_games:
            fill_library(Path(home))
        app.wait_for("Quit")
        for step in [*scene.steps, FRAME_SECONDS]:
            if isinstance(step, str) and step.startswith(WAIT):
                app.wait_for(step.removeprefix(WAIT))
                continue
            if isinstance(step, str):
                app.type(step)
            for _ in range(1 if isinstance(step, str) else round(step / FRAME_SECONDS)):
                app.watch(FRAME_SECONDS)
                # A screen that is caught while it is drawn is torn.
                app.wait_until(lambda: time.perf_counter() - app.last_output > 0.02)
                yield to_svg(app.screen, corner)


def main(names: list[str]) -> None:
    for job in all_jobs():
        job.run()
    folder = Path(__file__).parent
    for name in names or [*STILLS, "page", "standings", "tour"]:
        if name == "tour":
            film = [frame for scene in TOUR for frame in frames(scene, corner=0)]
            (folder / "tour.gif").write_bytes(to_gif(film, FRAME_SECONDS))
        elif name == "page":
            asyncio.run(photograph_phones(folder / "page.png"))
        elif name == "standings":
            asyncio.run(photograph_standings(folder / "standings.png"))
        else:
            *_, last = frames(STILLS[name], corner=10)
            zoom = 1.5 if STILLS[name].size == SMALL else 1
            (folder / f"{name}.png").write_bytes(to_png(last, zoom))
        print(name)


if __name__ == "__main__":
    main(sys.argv[1:])
