"""Builds a proof in a folder, a spell at a time, on any number of cores or machines.

Each of White's 35 different first moves is a part, with a file of its own, and so is Renju's pass.
The farthest are built first, and each part takes the finished ones next to it as hints.
"""

import json
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engines.bots.proofs import Report
from engines.errors import InputError
from engines.gomoku.proof.builder import Builder, OutOfTimeError
from engines.gomoku.proof.checker import FAILS
from engines.gomoku.proof.four_search import set_up
from engines.gomoku.proof.progress import Progress, load_progress
from engines.gomoku.proof.proof import Proof, first_replies
from engines.gomoku.proof.strategy import Strategy
from engines.gomoku.proof.verifying import Checker, distance_from_the_centre, stones_of
from engines.gomoku.proof.windows import CENTRE, PASS, SIZE, move_at
from engines.search.masters.weights import file_of
from engines.system.cluster import Cluster, run_anywhere
from engines.system.files import read_limited, write_atomically
from engines.system.pool import run_tasks

_EIGHTH = [CENTRE - up * SIZE + right for right in range(7, 0, -1) for up in range(right, -1, -1)]
REPLIES = [PASS, *_EIGHTH]

_SPELL_SECONDS = 300.0
_BUILDING = f"Building, with a save every {_SPELL_SECONDS / 60:.0f} minutes"
_NEIGHBOURS = 2
_FAR, _MOVE_AGAINST_A_FAR_REPLY = 3, CENTRE + SIZE - 1
"""Against every far reply Black tries the same second move, so that the same plans can follow."""
_MOVE_AGAINST_A_NEIGHBOUR = CENTRE + SIZE + 1
"""It makes Kagetsu or Hogetsu, which Renju's players know as Black's strongest openings."""


@dataclass(frozen=True)
class _Spell:
    """It works on a part for a while, in a worker. A task is a reply and the part's file."""

    rule: str
    seconds: float

    def __call__(self, task: tuple[int, bytes]) -> tuple[int, bytes]:
        reply, content = task
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "part.npz").write_bytes(content)
            progress = load_progress(Path(folder, "part.npz"))
        with suppress(OutOfTimeError):
            plan = Builder(self.rule, progress).build((CENTRE, reply), progress.hints, self.seconds)
            progress = _finished(progress.strategy, reply, plan)
        return reply, file_of(progress.to_arrays())

    def packed(self) -> tuple[Self, dict[Path, bytes]]:
        return self, {}

    def unpacked(self, places: Mapping[str, Path], stop: threading.Event) -> Self:
        return self


@dataclass
class _Measuring:
    """It checks one part of the whole strategy, and returns the plies that each plan took."""

    rule: str
    strategy: Strategy

    def __call__(self, task: tuple[int, int]) -> NDArray[Any]:
        reply, plan = task
        own = Checker(self.rule, self.strategy)
        set_up(own.board, stones_of((CENTRE, reply)))
        if own.check(plan) == FAILS:
            raise InputError(f"{_file_name(reply)} does not hold: delete it, and it is built again")
        return own.longest[: self.strategy.plan_count].astype(np.uint8)


def build(rule: str, folder: Path, jobs: int, cluster: Cluster | None, report: Report) -> Path:
    """Build whatever the folder lacks, and return the file of the whole proof."""
    _claim(folder, rule)
    replies = [reply for reply in REPLIES if reply in first_replies(rule)]
    done = {reply: part for reply in replies if _is_done(part := _stored(folder, reply), reply)}
    while waiting := [reply for reply in replies if reply not in done]:
        report(_BUILDING, len(done), len(replies))
        # Each task is made when a worker is free for it, and so gets the latest hints.
        tasks = ((reply, _part_to_go_on_with(folder, reply, done.copy())) for reply in waiting)
        with closing(run_anywhere(_Spell(rule, _SPELL_SECONDS), tasks, cluster or jobs)) as results:
            for reply, content in results:
                write_atomically(folder / _file_name(reply), content, wait_for_disk=True)
                if _is_done(part := _stored(folder, reply), reply):
                    done[reply] = part
                report(_BUILDING, len(done), len(replies))
    strategy, roots = Strategy(), {}
    for reply in replies:
        if (plan := done[reply].solved[_key(reply)]) is None:
            raise InputError(f"no win was found against {move_at(reply)}")
        roots[reply] = strategy.copy_from(done[reply].strategy, [plan])[plan]
    lengths = np.zeros(strategy.plan_count, np.uint8)
    report("Checking", 0, len(roots))
    with closing(run_tasks(_Measuring(rule, strategy), reversed(roots.items()), jobs)) as measures:
        for count, longest in enumerate(measures, 1):
            lengths = np.maximum(lengths, longest)
            report("Checking", count, len(roots))
    Proof(rule, strategy, roots, lengths).save(path := folder / f"{rule}.npz")
    return path


def _claim(folder: Path, rule: str) -> None:
    """Parts that were built under one rule must not be taken for another's."""
    path, settings = folder / "proof.json", json.dumps({"rule": rule}).encode()
    if path.exists() and read_limited(path).strip() != settings:
        raise InputError(f"{folder} holds the proof of another rule: name another --out")
    write_atomically(path, settings)


def _part_to_go_on_with(folder: Path, reply: int, done: dict[int, Progress]) -> bytes:
    if (folder / _file_name(reply)).exists():
        return (folder / _file_name(reply)).read_bytes()
    progress = Progress()
    for plan, strategy in _neighbours(reply, done):
        progress.hints.append(progress.strategy.copy_from(strategy, [plan])[plan])
    distance = distance_from_the_centre(reply)[0]
    if distance >= _FAR:
        progress.quiet_moves[_key(reply)] = [_MOVE_AGAINST_A_FAR_REPLY]
    elif distance == 1:
        progress.quiet_moves[_key(reply)] = [_MOVE_AGAINST_A_NEIGHBOUR]
    return file_of(progress.to_arrays())


def _neighbours(reply: int, done: dict[int, Progress]) -> Iterator[tuple[int, Strategy]]:
    earlier = [one for one in reversed(REPLIES[: REPLIES.index(reply)]) if one in done]
    for other in earlier[:_NEIGHBOURS]:
        if (plan := done[other].solved[_key(other)]) is not None:
            yield plan, done[other].strategy


def _finished(strategy: Strategy, reply: int, plan: int | None) -> Progress:
    """A finished part keeps only what its own plan leads to."""
    part = Progress()
    part.solved[_key(reply)] = plan and part.strategy.copy_from(strategy, [plan])[plan]
    return part


def _stored(folder: Path, reply: int) -> Progress:
    path = folder / _file_name(reply)
    return load_progress(path) if path.exists() else Progress()


def _is_done(part: Progress, reply: int) -> bool:
    return _key(reply) in part.solved


def _key(reply: int) -> bytes:
    return stones_of((CENTRE, reply)).tobytes()


def _file_name(reply: int) -> str:
    return f"part-{move_at(reply)}.npz"
