"""What the plain Python rules cost. Times are CPU times, so that a busy machine matters less."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from engines.bench import Figure
from engines.games import Position, new_game
from engines.tictactoe.position import LINES

_ROUNDS = 3
_RANDOM_GAMES = {
    "Ultimate": (new_game("ultimate"), 500),
    "Gomoku": (new_game("gomoku", size=15, rule="freestyle"), 100),
    "Renju": (new_game("gomoku", size=15, rule="renju"), 40),
}


def figures() -> Iterator[Figure]:
    # In turns, so that a slow spell falls on both.
    rounds = [
        (
            cpu_seconds(partial(walk_positions, new_game("tictactoe"))),
            cpu_seconds(partial(walk_tuples, (0,) * 9, 1)),
        )
        for _ in range(_ROUNDS)
    ]
    positions, tuples = map(min, zip(*rounds, strict=True))
    yield Figure(
        "Tic-tac-toe's tree through Position, to bare tuples",
        positions / tuples,
        "x",
        at_most=4,
        note=f"{positions:.2f} s and {tuples:.2f} s",
    )
    for name, (start, games) in _RANDOM_GAMES.items():
        # Each round has games of its own, which no cache has seen.
        seconds = min(
            cpu_seconds(partial(play_random_games, start, games, Random(seed)))
            for seed in range(_ROUNDS)
        )
        yield Figure(f"Random games of {name} through Position", games / seconds, "a second")


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def walk_positions(position: Position) -> int:
    """Count the games that can follow."""
    if position.outcome is not None:
        return 1
    return sum(walk_positions(position.play(move)) for move in position.legal_moves())


def walk_tuples(board: tuple[int, ...], mark: int) -> int:
    """Count the game tree on plain tuples, where a cell is 1, -1, or 0 if it is empty."""
    for one, two, three in LINES:
        if board[one] and board[one] == board[two] == board[three]:
            return 1
    if 0 not in board:
        return 1
    return sum(
        walk_tuples((*board[:cell], mark, *board[cell + 1 :]), -mark)
        for cell in range(9)
        if not board[cell]
    )


def play_random_games(start: Position, games: int, random: Random) -> None:
    for _ in range(games):
        position = start
        while position.outcome is None:
            position = position.play(random.choice(position.legal_moves()))
