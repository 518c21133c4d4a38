"""A whole proof, and its file. Black starts on the centre, and has a plan for each reply."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.errors import InputError
from engines.gomoku.proof.strategy import Strategy
from engines.gomoku.proof.windows import CENTRE, PASS, POINTS, SYMMETRIES
from engines.gomoku.rule import FREESTYLE, RENJU, STANDARD, rule_named
from engines.search.masters.weights import load_arrays, save_arrays

RULES = (FREESTYLE.name, STANDARD.name, RENJU.name)
"""A file names its rule by its place here."""


@dataclass(frozen=True)
class Proof:
    rule: str
    strategy: Strategy
    roots: dict[int, int]
    """It has the plan for White's first move. One move stands for all of its mirror images."""
    lengths: NDArray[Any]
    """Each plan claims to make five within this many plies, its own move included."""

    @property
    def needs_exactly_five(self) -> bool:
        return rule_named(self.rule).black_needs_exactly_five

    @property
    def length(self) -> int:
        """Return the plies within which Black wins from the empty board."""
        return 2 + max((int(self.lengths[plan]) for plan in self.roots.values()), default=0)

    def frames_for(self, reply: int) -> list[list[int]]:
        """Return the symmetries that take White's first move to one for which there is a plan."""
        return [symmetry for symmetry in SYMMETRIES if symmetry[reply] in self.roots]

    def save(self, path: Path) -> None:
        own = {
            "rule": np.array(RULES.index(self.rule)),
            "roots": np.array(list(self.roots.items()), np.int32).reshape(-1, 2),
            "lengths": self.lengths[: self.strategy.plan_count].astype(np.uint8),
        }
        save_arrays(path, self.strategy.to_arrays() | own)


def first_replies(rule: str) -> list[int]:
    """Return all that White may do after Black's first move."""
    points = [point for point in range(POINTS) if point != CENTRE]
    return [*points, PASS] if rule_named(rule).allows_pass else points


def load(path: Path) -> Proof:
    """Raise an InputError unless the file has the form of a proof. It may still not hold."""
    arrays = load_arrays(path)
    try:
        strategy, lengths = Strategy.from_arrays(arrays), arrays["lengths"]
        rule = dict(enumerate(RULES))[arrays["rule"].item()]
        roots = dict(arrays["roots"].astype(np.int64, casting="safe").tolist())
        has_points = roots.keys() <= set(first_replies(rule))
        has_plans = all(0 < plan < strategy.plan_count for plan in roots.values())
        if not (has_points and has_plans and lengths.shape == (strategy.plan_count,)):
            raise ValueError("its first moves or its lengths do not fit its plans")
        return Proof(rule, strategy, roots, lengths.astype(np.int64, casting="safe"))
    except (KeyError, TypeError):
        raise InputError(f"{path} is not a proof") from None
    except ValueError as error:
        raise InputError(f"{path} is not a proof: {error}") from None


def shipped_file(rule: str | None) -> Path:
    return Path(__file__).with_name(f"{rule}.npz")


@functools.cache
def shipped(rule: str) -> Proof:
    return load(shipped_file(rule))
