"""The panels of live analysis and of a review."""

import textwrap
from collections import Counter

from textual.content import Content

from engines import Move, Position, SearchResult, Side
from engines.games import format_moves
from engines.study.review import Grade, Review
from tui.text import charts, grades, wording
from tui.widgets.labels import label_for
from tui.widgets.panels import MUTED, TONES, Panel, bar

_LINES_UNDER_THE_GRAPH = 3


class AnalysisPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Analysis")
        self._shown: tuple[Position, SearchResult] | None = None
        self._waiting = self._threat = self._caveat = ""
        self._pointed_at: Move | None = None

    def point_at(self, move: Move | None) -> None:
        """Show this move's line, however low it ranks."""
        if move != self._pointed_at:
            self._pointed_at = move
            self.refresh()

    def show(
        self,
        position: Position,
        result: SearchResult | None,
        waiting: str,
        threat: str,
        caveat: str,
    ) -> None:
        self._threat, self._caveat = threat, caveat
        self._shown, self._waiting = (position, result) if result else None, waiting
        self.set_title(f"Analysis for {position.marks[position.turn]}")
        self.border_subtitle = (
            f"depth {result.depth} · {wording.count(result.nodes)} "
            + ("node" if result.nodes == 1 else "nodes")
            if result
            else ""
        )
        self.refresh()

    def lines(self) -> list[Content]:
        if self._shown is None:
            return [Content.styled(self._waiting, MUTED)]
        position, result = self._shown
        threat = Content.assemble(("Threat ", "bold $error"), self._threat)
        lines = threat.wrap(max(1, self.size.width)) if self._threat else []
        if self._caveat:
            lines += Content.styled(self._caveat, MUTED).wrap(max(1, self.size.width))
        ranked, room = list(enumerate(result.candidates, 1)), max(1, self.size.height - len(lines))
        if pointed := [one for one in ranked[room:] if one[1].move == self._pointed_at]:
            ranked[room - 1 :] = pointed
        for rank, candidate in ranked[:room]:
            label = label_for(position, candidate, rank)
            start = Content.assemble(
                (f"{rank:<{len(str(len(result.candidates)))}} ", MUTED),
                (f"{candidate.move!s:<4}", "bold"),
                (f"{label.texts[0]:<9} ", TONES[label.tone]),
            )
            rest = textwrap.wrap(
                format_moves(candidate.line[1:]), max(4, self.size.width - len(start))
            )
            lines.append(Content.assemble(start, ("".join(rest[:1]), MUTED)))
        if reason := position.why_lost():
            lines += Content.styled(wording.sentence(reason), "$error").wrap(
                max(1, self.size.width)
            )
        return lines


class ReviewPanel(Panel):
    """The first side's chances over the game, the moment on the board, and each side's accuracy."""

    def __init__(self, review: Review) -> None:
        super().__init__("")
        self._review, self._ply = review, 0

    def show(self, review: Review, ply: int) -> None:
        self._review, self._ply = review, ply
        chances = self._review.chances(ply, Side.FIRST)
        now = "" if chances is None else f": {chances:.0%}"
        self.set_title(f"{review.positions[0].marks[Side.FIRST]}'s chances{now}")
        self.border_subtitle = "accuracy and errors" if review.is_finished else ""
        self.refresh()

    def lines(self) -> list[Content]:
        review, width = self._review, max(1, self.size.width)
        done, total = review.progress
        plies = range(len(review.positions))
        values = [review.chances(ply, Side.FIRST) for ply in plies]

        def column(ply: int) -> int:
            return (2 * ply + 1) * width // (2 * len(plies))

        here, axis = column(self._ply), [" "] * width
        known = [0.5 if value is None else value for value in values]
        heights = charts.resample(known, width)
        # A column may stand for several moves, but the lit one must agree with the board.
        heights[here] = known[self._ply]
        graph = charts.columns(
            heights, 0, 1, width, max(1, self.size.height - _LINES_UNDER_THE_GRAPH)
        )
        for move in review.moves:
            if move.is_error:
                axis[column(move.number)] = "?"
        axis[here] = "▴"
        unknown = sum(value is None for value in values) * width // len(plies)
        lines = [
            Content.styled(line, "$primary on $surface")
            .stylize("$border-blurred", 0, unknown)
            .stylize("$accent on $panel", here, here + 1)
            for line in graph
        ]
        lines.append(Content.styled("".join(axis), "$error").stylize("$accent", here, here + 1))
        if done < total:
            return [
                *lines,
                Content.assemble(bar(done / total, width - 8, "$accent"), f"{done:>4}/{total}"),
            ]
        return lines + [self._errors(side) for side in Side]

    def _errors(self, side: Side) -> Content:
        counts = Counter(move.grade for move in self._review.moves if move.side is side)
        accuracy = self._review.accuracy(side)
        return Content.assemble(
            (f"{self._review.positions[0].marks[side]:<5}", MUTED),
            (f"{'' if accuracy is None else f'{accuracy:.0%}':>5} ", "bold"),
            *(
                (
                    f"{counts[grade]:>3} {grades.SIGNS[grade]:<2}",
                    "$error" if counts[grade] else MUTED,
                )
                for grade in (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
            ),
        )
