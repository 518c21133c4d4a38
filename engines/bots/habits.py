"""What the plain players of all games share: how far they read, and what they overlook."""

from random import Random

from engines.bots.ladder import Skill
from engines.bots.variety import Variety

OPENING = Variety(plies=10, choices=4)

_DIAGONAL_DIFFICULTY = 1.5
_BROKEN_DIFFICULTY = 1.6
"""Such a shape is as hard to see as this many plain ones."""


def depth_for_a_move(skill: Skill, random: Random) -> int:
    return int(skill.depth + random.random())


def chance_to_overlook(
    skill: Skill, *, is_diagonal: bool, is_broken: bool, glances: int = 1
) -> float:
    """What matters more gets more glances, and is overlooked only if they all miss it."""
    difficulty = _DIAGONAL_DIFFICULTY**is_diagonal * _BROKEN_DIFFICULTY**is_broken
    return float((1 - (1 - skill.oversight) ** difficulty) ** glances)


def chance_to_overlook_cell(
    skill: Skill, line: tuple[int, int, int], cell: int, glances: int = 1
) -> float:
    """Return the chance of overlooking the empty cell in a line of a 3x3 board."""
    first, middle, last = line
    is_diagonal = first % 3 != last % 3 and first // 3 != last // 3
    return chance_to_overlook(
        skill, is_diagonal=is_diagonal, is_broken=cell == middle, glances=glances
    )
