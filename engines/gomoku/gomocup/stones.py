"""Turns the stones that a Gomocup manager sends into a position."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from engines.errors import IllegalMoveError
from engines.games import PASS, Move, Position, Side, new_game
from engines.gomoku.rule import rule_named


class Stone(NamedTuple):
    """The protocol gives owners, and not colours. A pass counts as a stone."""

    move: Move
    is_mine: bool


def in_known_order(start: Position, stones: list[Stone], known: list[Stone]) -> list[Stone]:
    """Except under Renju, a board's stones may come in any order. The game so far restores it."""
    if rule_named(start.rule).restricts_black or not set(known) <= set(stones):
        return stones
    return list(dict.fromkeys([*known, *stones]))


def with_me_to_move(start: Position, stones: Sequence[Stone]) -> Position:
    """Replay the stones if they make a game, since a proof knows a position by its moves."""
    owners = [stone.is_mine for stone in reversed(stones)]
    if owners == [plies_ago % 2 == 1 for plies_ago in range(len(stones))]:
        with suppress(IllegalMoveError):
            played = start.play_all([stone.move for stone in stones])
            if played.outcome is None:
                return played
    am_black = _am_black(start, stones)
    return set_up(start, stones, am_black, Side.FIRST if am_black else Side.SECOND)


def set_up(start: Position, stones: Sequence[Stone], am_black: bool, turn: Side) -> Position:
    size = start.size
    cells = ["."] * size**2
    for move, is_mine in stones:
        if move != PASS:
            cells[move.cell(size)] = "X" if is_mine == am_black else "O"
    rows = ("".join(cells[first : first + size]) for first in range(0, size**2, size))
    return new_game(start.game, rule=start.rule, board="/".join(rows), turn=turn)


def _am_black(start: Position, stones: Sequence[Stone]) -> bool:
    """Only under Renju must the stones come in playing order. Otherwise their counts tell."""
    counts_tell = sum(stone.is_mine for stone in stones) == len(stones) // 2
    if counts_tell and not rule_named(start.rule).restricts_black:
        return len(stones) % 2 == 0
    return not stones or stones[0].is_mine
