"""The masters: puzzles solved, a fingerprint of the search, and speed."""

import json
import statistics
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from engines.arena.openings import Openings
from engines.bench import Figure
from engines.bots import BotSpec, resolve
from engines.games import Position, new_game
from engines.search import Limit, SearchResult

_PUZZLE_LIMIT = Limit(time=1.0)
_MIDDLEGAMES, _MIDDLEGAME_PLIES = 8, 20
_FINGERPRINT_DEPTH = 12
_SPEED_NODES = 500_000


def read_puzzles(name: str) -> list[dict[str, Any]]:
    path = Path(__file__).with_name("puzzles") / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


def gomoku_figures(peer: str | None = None) -> Iterator[Figure]:
    """`peer` is the command of a Gomocup engine that obeys `max_node`, such as Rapfi."""
    yield _puzzle_score("Gomoku tactics in 1 s", "gomoku", "gomoku_tactics", "winning_moves", 88)
    positions = _middlegames("gomoku")
    yield _fingerprint("Gomoku", positions)
    ours = _speed(positions)
    if peer is None:
        yield Figure("Gomoku master, nodes a second", ours, note="--peer sets it beside an engine")
    else:
        results = _search_each(
            str(BotSpec("gomocup", {"path": peer})), positions, Limit(nodes=_SPEED_NODES)
        )
        theirs = _SPEED_NODES / statistics.median(result.seconds for result in results)
        note = f"{ours:,.0f} nodes/s; the peer {theirs:,.0f}"
        yield Figure(
            "Gomoku master's speed, to the peer", ours / theirs, "x", at_least=0.7, note=note
        )


def ultimate_figures() -> Iterator[Figure]:
    yield _puzzle_score(
        "Ultimate endgames in 1 s", "ultimate", "ultimate_endgames", "best_moves", 95
    )
    positions = _middlegames("ultimate")
    yield _fingerprint("Ultimate", positions)
    yield Figure("Ultimate master, nodes a second", _speed(positions))


def _search_each(spec: str, positions: list[Position], limit: Limit) -> list[SearchResult]:
    results = []
    with closing(resolve(spec).make()) as bot:
        for position in positions:
            bot.new_game(seed=1)
            results.append(bot.choose(position, limit))
    return results


def _puzzle_score(title: str, game: str, name: str, answers: str, target: float) -> Figure:
    puzzles = read_puzzles(name)
    results = _search_each(
        "master", [new_game(game).play_all(one["moves"]) for one in puzzles], _PUZZLE_LIMIT
    )
    solved = sum(
        str(result.move) in one[answers] for result, one in zip(results, puzzles, strict=True)
    )
    return Figure(
        title, 100 * solved / len(puzzles), "%", at_least=target, note=f"{solved} of {len(puzzles)}"
    )


def _middlegames(game: str) -> list[Position]:
    """Open positions from the master's own quick games, in which it has a real choice."""
    openings, positions = Openings(new_game(game), plies=4), []
    with closing(resolve("master").make()) as bot:
        # The master varies its openings, and a fingerprint needs the same positions every time.
        bot.new_game(seed=1)
        for number in range(100 * _MIDDLEGAMES):
            position = openings.get(number, seed=1)
            while position.outcome is None and len(position.moves) < _MIDDLEGAME_PLIES:
                position = position.play(bot.choose(position, Limit(nodes=3000)).move)
            if position.outcome is None:
                look = bot.choose(position, Limit(nodes=50_000))
                if look.nodes == 50_000 and abs(look.score or 0) < 0.4:
                    positions.append(position)
            if len(positions) == _MIDDLEGAMES:
                break
    return positions


def _fingerprint(title: str, positions: list[Position]) -> Figure:
    nodes = sum(
        result.nodes
        for result in _search_each("master", positions, Limit(depth=_FINGERPRINT_DEPTH))
    )
    note = f"depth {_FINGERPRINT_DEPTH}; it changes with the search or the weights"
    return Figure(f"{title} master's fingerprint", nodes, "nodes", note=note)


def _speed(positions: list[Position]) -> float:
    results = _search_each("master", positions, Limit(nodes=_SPEED_NODES))
    return statistics.median(result.nodes / result.seconds for result in results)
