"""The textbook searches beside OpenSpiel's."""

import statistics
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec

from engines.bench import Figure
from engines.bots import resolve
from engines.games import new_game
from engines.search import Limit

_SIMULATIONS = 50_000
_NO_PEER = "OpenSpiel is missing: install the bench extra"


def figures() -> Iterator[Figure]:
    has_peer = find_spec("pyspiel") is not None

    position, limit = new_game("ultimate"), Limit(nodes=_SIMULATIONS)
    bot = resolve("mcts").make(seed=1)
    ours = _median_seconds(lambda: bot.choose(position, limit), runs=7)
    theirs = _median_seconds(_openspiel_mcts(), runs=3) if has_peer else None
    peer = f"OpenSpiel {_SIMULATIONS / theirs:,.0f}" if theirs else _NO_PEER
    note = f"{_SIMULATIONS / ours:,.0f} simulations/s; {peer}"
    yield Figure("Ultimate mcts, to OpenSpiel", theirs and theirs / ours, "x", 3, note=note)

    position, bot = new_game("tictactoe"), resolve("alphabeta").make(seed=1)
    ours = _median_seconds(lambda: bot.choose(position), runs=101)
    theirs = _median_seconds(_openspiel_alphabeta(), runs=21) if has_peer else None
    peer = f"OpenSpiel {theirs * 1000:.1f} ms" if theirs else _NO_PEER
    note = f"{ours * 1000:.2f} ms; {peer}"
    yield Figure(
        "Tic-tac-toe alphabeta, to OpenSpiel", theirs and theirs / ours, "x", 20, note=note
    )


def _median_seconds(work: Callable[[], object], runs: int) -> float:
    def timed() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    work()
    return statistics.median(timed() for _ in range(runs))


def _openspiel_mcts() -> Callable[[], object]:
    import pyspiel

    game = pyspiel.load_game("ultimate_tic_tac_toe")
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1),
        uct_c=1.0,
        max_simulations=_SIMULATIONS,
        max_memory_mb=500,
        solve=True,
        seed=1,
        verbose=False,
    )
    return lambda: bot.step(game.new_initial_state())


def _openspiel_alphabeta() -> Callable[[], object]:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game("tic_tac_toe")
    return lambda: alpha_beta_search(game)
