"""Gomoku's proofs, as the bots, the explorer and the commands use them.

Numba is imported only by the methods that search, so the app can look a position up without it.
"""

from contextlib import closing
from pathlib import Path
from random import Random

from engines.bots.proofs import CheckedProof, ProofReader, Proofs, Proven, Report
from engines.games import Move, Position
from engines.gomoku.proof import proof
from engines.gomoku.proof.following import FourSearch, turn_after
from engines.gomoku.proof.windows import CENTRE, PASS, POINTS, SIZE, SYMMETRIES, move_at, point_of
from engines.system.cluster import Cluster
from engines.system.pool import run_tasks


class GomokuProofs(Proofs):
    rules = proof.RULES

    def file_of(self, rule: str) -> Path:
        return proof.shipped_file(rule)

    def reader(self, *, searches: bool) -> ProofReader:
        searchers: dict[str | None, FourSearch] = {}
        if searches:
            from engines.gomoku.proof.four_search import FourSearcher
            from engines.gomoku.proof.verifying import stones_of

            for rule in self.rules:
                searchers[rule] = FourSearcher(rule)
                # So that it is compiled with the master, and not in the middle of a timed move.
                searchers[rule](stones_of([CENTRE]))
        return lambda position: _proven(position, searchers.get(position.rule))

    def check(
        self, path: Path, sample: int | None, seed: int, jobs: int, report: Report
    ) -> CheckedProof:
        from engines.gomoku.proof import verifying

        loaded = proof.load(path)
        lines = verifying.all_lines(loaded)
        if not (flaw := verifying.missing_reply(loaded)) and sample is not None:
            lines = list(verifying.sampled_lines(loaded, sample, Random(seed)))
        with closing(run_tasks(verifying.Verifier(loaded), lines, jobs)) as flaws:
            for done in range(0 if flaw else len(lines)):
                report("Checking", done, len(lines))
                if flaw := next(flaws):
                    break
        return CheckedProof(loaded.rule, loaded.length, flaw)

    def build(
        self, rule: str, folder: Path, jobs: int, cluster: Cluster | None, report: Report
    ) -> Path:
        from engines.gomoku.proof.training import build

        return build(rule, folder, jobs, cluster, report)


def _proven(position: Position, search: FourSearch | None) -> Proven | None:
    if position.rule not in proof.RULES or position.size != SIZE:
        return None
    moves = [point_of(move) for move in position.moves]
    stones = POINTS - position.cells.count(None)
    is_whole = position.start_board is None and len(moves) == stones + moves.count(PASS)
    if not is_whole or position.outcome is not None or moves[:1] not in ([], [CENTRE]):
        return None
    own = proof.shipped(position.rule)
    whole_turns, last = divmod(len(moves), 2)
    plies, answers = 0, dict[Move, None]()
    for frame in own.frames_for(moves[1]) if whole_turns else SYMMETRIES[:1]:
        turned = [frame[move] for move in moves]
        turn = turn_after(own, turned[: 2 * whole_turns], search)
        if turn is not None and last and turn.move == turned[-1]:
            return Proven(1 - turn.plies)
        if turn is not None and not last:
            plies, answers[move_at(frame.index(turn.move))] = turn.plies, None
    return Proven(plies, list(answers)) if answers else None


PROOFS = GomokuProofs()
