"""The rules of Gomoku."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from engines.games.checker import Checker
from engines.games.diagram import Diagram
from engines.games.grid import cell_numbers
from engines.games.lines import LinePosition
from engines.games.notation import PASS, Move
from engines.games.position import Outcome, Side
from engines.games.sight import Sight
from engines.gomoku.checker import LineChecker
from engines.gomoku.renju import bordered, forbidden_points, foul_at, fours_and_threes, points
from engines.gomoku.rule import Rule, rule_named


@dataclass(frozen=True, repr=False)
class Gomoku(LinePosition):
    game = "gomoku"
    winning_reason = "five in a row"
    nearly_a_line = "four"

    @property
    def ruleset(self) -> Rule:
        """Return the rule as a value. `rule` is only its name."""
        return rule_named(self.rule)

    @property
    def forbidden(self) -> Mapping[Move, str]:
        if not self.ruleset.restricts(self.turn) or self.outcome is not None:
            return {}
        return self._fouls

    @property
    def allows_pass(self) -> bool:
        return self.ruleset.allows_pass and self.outcome is None

    def checker(self) -> Checker:
        if self.outcome or self.moves:
            return super().checker()
        return LineChecker(*bordered(self.cells, self.size), self.ruleset, self.turn)

    def play_while_legal(self, moves: Iterable[Move]) -> Self:
        """Only the last position is made, since a database has millions of moves."""
        if self.outcome or self.moves:
            return super().play_while_legal(moves)
        checker, legal = self.checker(), []
        for move in moves:
            if (after := checker.after(move)) is None:
                break
            checker = after
            legal.append(move)
        if not legal:
            return self
        cells, turn, numbers = list(self.cells), self.turn, cell_numbers(self.size)
        for move in legal[:-1]:
            if move != PASS:
                cells[numbers[move]] = turn
            turn = turn.opponent
        return self._with(tuple(cells), turn, tuple(legal[:-1])).play(legal[-1])

    def effects(self, move: Move) -> list[str]:
        if move == PASS:
            return []
        side, effects = self.turn, []
        if self.completes_line(move, side.opponent):
            effects.append("blocks a four")
        elif fours_and_threes(self, move, side.opponent).straight_fours:
            effects.append("blocks an open three")
        made = fours_and_threes(self, move, side)
        if made.fours and self.play(move).why_lost():
            effects.append("makes a four that Black may not block")
        elif made.fours + made.straight_fours + made.threes > 1:
            effects.append("makes a double threat")
        elif made.fours or made.threes:
            effects.append("makes a four" if made.fours else "makes an open three")
        return effects

    def threats(self) -> tuple[str, list[Move]] | None:
        if self.outcome is not None:
            return None
        if fours := super().threats():
            return "has a four", fours[1]
        ends = [end for end, _ in self._open_fours_to_be(self.turn.opponent)]
        return ("has an open three", ends) if ends else None

    def threat_of(self, side: Side) -> Sight | None:
        if four := super().threat_of(side):
            return four
        for end, run in self._open_fours_to_be(side):
            kind = "open three" if end in (run[0], run[-1]) else "broken three"
            return Sight(kind, tuple(move for move in run if move != end))
        return None

    def rule_in_force(self, last: str, mover: str) -> str:
        for point, foul in self.forbidden.items():
            return f"Black may not play on a ×: {point} would make {foul}."
        return super().rule_in_force(last, mover)

    def themes(self, line: Sequence[Move]) -> list[str]:
        steps, winner = self.along(line), self.turn
        made = [
            (fours_and_threes(step, move, winner), step.completes_line(move, winner.opponent))
            for step, move in zip(steps[:-2:2], line[::2], strict=False)
            if move != PASS
        ]
        only_fours = all(one.fours for one, _ in made)
        is_quiet = any(not (one.fours or one.threes or is_block) for one, is_block in made)
        found = {
            "by fours": only_fours,
            "by threats": not only_fours and not is_quiet,
            "quiet move": is_quiet,
            "four-three": any(one.fours and one.threes for one, _ in made),
            "counter-attack": self.threats() is not None,
            "forbidden point": any(step.why_lost() for step in steps),
        }
        return [theme for theme, is_there in found.items() if is_there and made]

    def why_lost(self) -> str:
        blocks = [move for move in self.forbidden if self.completes_line(move, Side.SECOND)]
        if not blocks or any(self.completes_line(move, self.turn) for move in self.legal_moves()):
            return ""
        return (
            f"Black's only block, {blocks[0]}, is forbidden: it makes {self.forbidden[blocks[0]]}"
        )

    @cached_property
    def _fouls(self) -> Mapping[Move, str]:
        return forbidden_points(self.cells, self.size)

    def _open_fours_to_be(self, side: Side) -> Iterator[tuple[Move, list[Move]]]:
        """Yield each point at which a side would make an open four, and the line of that four."""
        for move in replace(self, turn=side).legal_moves():
            runs = [run for run in self.runs(move, side) if len(run) == 4]
            if runs and fours_and_threes(self, move, side).straight_fours:
                yield move, runs[0]

    def _pass(self) -> Self:
        passed = super()._pass()
        return passed if passed.outcome else passed._judge_without_line()

    def _objection(self, move: Move) -> str | None:
        if not self.ruleset.restricts(self.turn):
            return None
        board, width = bordered(self.cells, self.size)
        foul = foul_at(board, points(width)[move], width)
        return foul and f"is forbidden to Black: it makes {foul}"

    def _allowed(self) -> list[Move]:
        moves, forbidden = self._empty_cells(), self.forbidden
        return [move for move in moves if move not in forbidden] if forbidden else moves

    def _judge_without_line(self) -> Self:
        if self.ruleset.restricts(self.turn) and None in self.cells and not self._may_move():
            # Black can only pass from here on, so White may have every point that is left.
            if self._white_has_room_for_five():
                return replace(self, outcome=Outcome(Side.SECOND, "Black may not block five"))
            return replace(self, outcome=Outcome(None, "only forbidden points are left"))
        return super()._judge_without_line()

    def _white_has_room_for_five(self) -> bool:
        cells = tuple(Side.SECOND if side is None else side for side in self.cells)
        filled = replace(self, cells=cells)
        return any(filled.completes_line(move, Side.SECOND) for move in self._empty_cells())

    def _may_move(self) -> bool:
        """Return whether some point is no foul. Nearly always, the first that is tried is none."""
        board, width = bordered(self.cells, self.size)
        empty = (point for point in points(width).values() if board[point] == ".")
        return any(foul_at(board, point, width) is None for point in empty)

    def _planes(self) -> list[list[bool]]:
        return [*super()._planes(), [self.moves[-1:] == (PASS,)] * len(self.cells)]

    def diagram(self) -> Diagram:
        return replace(super().diagram(), has_stones=True, forbidden=tuple(self.forbidden))

    def _is_winning_length(self, length: int, side: Side) -> bool:
        return length in self.ruleset.winning_lengths(side)
