"""Plays a sample of the shipped puzzles against another engine's defence."""

from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.util import find_spec
from random import Random

from engines.bench import Figure
from engines.bench.spiel import spiel_move
from engines.bots import BotSpec, resolve
from engines.games import Move, Position
from engines.search import Limit
from engines.study.puzzles.puzzle import Puzzle, shipped

_SAMPLE = 150
_ATTACK, _DEFENCE = Limit(nodes=1_000_000), Limit(time=0.3)


def figures(peer: str | None = None) -> Iterator[Figure]:
    """`peer` is the command of a Gomocup engine. Ultimate's defender is OpenSpiel's MCTS."""
    if peer is None:
        yield Figure("Gomoku puzzles won against a peer", None, note="needs --peer")
    else:
        with closing(resolve(str(BotSpec("gomocup", {"path": peer}))).make()) as engine:
            yield from _played(
                "Gomoku", shipped("gomoku"), lambda at: engine.choose(at, _DEFENCE).move
            )
    if find_spec("pyspiel") is None:
        yield Figure("Ultimate puzzles won against a peer", None, note="needs the bench extra")
    else:
        yield from _played(
            "Ultimate", [one for one in shipped("ultimate") if one.rule == "standard"], spiel_move
        )


def _played(
    title: str, puzzles: list[Puzzle], defend: Callable[[Position], Move]
) -> Iterator[Figure]:
    sample = Random(1).sample([one for one in puzzles if one.win_in], _SAMPLE)
    won = in_time = 0
    with closing(resolve("master").make(1)) as master:
        for puzzle in sample:
            master.new_game()
            position, solver = puzzle.position.play(puzzle.solutions[0]), puzzle.position.turn
            while position.outcome is None:
                is_solvers = position.turn is solver
                position = position.play(
                    master.choose(position, _ATTACK).move if is_solvers else defend(position)
                )
            is_won = position.outcome.winner is solver
            won += is_won
            in_time += is_won and len(position.moves) - len(puzzle.moves) <= (puzzle.win_in or 0)
    for what, count in (("won against a peer", won), ("won within their length", in_time)):
        yield Figure(
            f"{title} puzzles {what}", 100 * count / _SAMPLE, "%", note=f"{count} of {_SAMPLE}"
        )
