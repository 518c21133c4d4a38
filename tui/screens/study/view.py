"""Draws a study: the board at its cursor, its variations and comments, and its review."""

from itertools import takewhile

from textual.content import Content

from engines import Move
from engines.errors import printable
from engines.games import format_moves
from engines.games.steps import Choice
from engines.play.cursor import Cursor
from engines.records.record import UNKNOWN
from engines.study import explanation
from engines.study.faults import Fault
from engines.study.lessons import Lesson, lesson_for
from engines.study.review import GradedMove, Review
from engines.study.study import Study
from tui.jobs.job import JobFailed, JobMessage
from tui.screens.shared.base import AppScreen
from tui.screens.shared.narration import job_status
from tui.screens.study.desk import BoardDesk, DeskHooks
from tui.screens.study.second_try import SecondTry
from tui.text import grades, wording
from tui.widgets.boards.board import Label
from tui.widgets.labels import HINT_LABEL, written_labels
from tui.widgets.panels import MUTED
from tui.widgets.prompt_panel import PromptPanel
from tui.widgets.status_line import Status
from tui.widgets.study_panels import ReviewPanel
from tui.widgets.variations_panel import VariationsPanel

_BETTER_LABEL = Label(("better", *HINT_LABEL.texts[1:]), "good")
_LONGEST_NOTE = 2000


class StudyView:
    """Drawing changes nothing: the screen sets the attributes, and then calls `show`."""

    def __init__(
        self, screen: AppScreen, study: Study, hooks: DeskHooks, *, is_reviewing: bool
    ) -> None:
        self._screen, self.study, self.review = screen, study, Review(study.record)
        self.is_reviewing = is_reviewing or (self.review.is_finished and bool(self.review.moves))
        self.review_news: JobMessage | None = None
        self.has_cursor = self.has_stepped = False
        self.second_try = SecondTry(screen, self.show_status)
        self._review_panel, self._variations_panel = ReviewPanel(self.review), VariationsPanel()
        self._note_panel = PromptPanel()
        panels = [self._review_panel, self._note_panel, self._variations_panel]
        self.desk = BoardDesk(screen, study.node.position, panels, hooks, "A move or number")

    @property
    def graded(self) -> GradedMove | None:
        """Return the move that was just played, if it is the game's and has been reviewed."""
        is_shown = self.is_reviewing and self.study.is_on_main_line and not self.second_try.moment
        return self.review.graded(self.study.main_ply) if is_shown else None

    @property
    def fault(self) -> GradedMove | None:
        move = self.graded
        return move if move and move.has_fault else None

    @property
    def explained_fault(self) -> Fault | None:
        return explanation.fault_of(self.fault) if self.fault else None

    @property
    def lesson(self) -> Lesson | None:
        """Return the lesson that would have helped with the mistake that is shown."""
        explained = self.explained_fault
        return lesson_for(self.study.node.position, explained.topics) if explained else None

    def labels(self, advice: dict[Move, Label]) -> dict[Move, Label]:
        fault, node = self.fault, self.study.node
        better = {fault.best.move: _BETTER_LABEL} if fault else {}
        return advice or written_labels(node.position, node.note) | better

    def show(self) -> None:
        study, record, line = self.study, self.study.record, self.study.line
        position, moment = study.node.position, self._moment
        is_named = record.players != (UNKNOWN, UNKNOWN)
        kind = "Review" if self.is_reviewing else "Study" if self.has_cursor else "Replay"
        place = f"move {len(position.moves)} of {max(len(line) - 1, len(position.moves))}"
        if not study.is_on_main_line:
            place = f"variation, {place}"
        self.desk.title_bar.show(f"{kind}: {wording.terms(record)}", place)
        self.desk.move_line.takes_moves = self.has_cursor
        self.desk.board.shows_digits = self.has_cursor
        self.desk.board.show(position, with_cursor=self.has_cursor and position.outcome is None)
        self.desk.board.show_offers(moment.step.offers if study.is_on_main_line else ())
        on_turn = moment.step.side if study.is_on_main_line else position.turn
        self.desk.players_panel.show(
            self._players_at(moment), None if position.outcome else on_turn
        )
        errors = [move for move in self.review.moves if move.is_error and self.is_reviewing]
        signs = {self.review.line[move.number]: grades.SIGNS[move.grade] for move in errors}
        has_forks = any(len(node.children) > 1 for node in line) or bool(study.end.children)
        self._screen.set_class(has_forks, "-forked")
        self._screen.set_class(self.is_reviewing, "-reviewing")
        self._screen.set_class(not is_named, "-nameless")
        self._review_panel.show(self.review, study.main_ply)
        self._variations_panel.show(line, study.node, signs)
        by_number = {
            ply: signs.get(node) or "*"
            for ply, node in enumerate(line)
            if node in signs or node.note.comment
        }
        self.desk.moves_panel.show(line[-1].position, len(position.moves), by_number)
        self._show_note()
        self.show_status()
        self.desk.show_advice()
        self._screen.show_keys()

    def show_status(self) -> None:
        news, status = self.review_news, self._status()
        is_awaited = news is not None and (not self.has_stepped or isinstance(news, JobFailed))
        self.desk.move_line.show(
            job_status(news, "Reviewing…", status) if news and is_awaited else status
        )

    def _show_note(self) -> None:
        node, fault, lines = self.study.node, self.fault, list[Content]()

        def offer(key: str, moves: tuple[Move, ...]) -> Content:
            text = Content.assemble(
                (f"{self._screen.key_text(key)} ", "bold $accent"), f"Then {format_moves(moves)}"
            )
            return text.truncate(
                max(12, self._screen.query_one("#side").size.width - 4), ellipsis=True
            )

        explained = self.explained_fault
        self.desk.board.show_marked(explained.cells if explained else ())
        if self.second_try.moment is not None:
            self._note_panel.show("What decided the game", self._key_moments())
            return
        if fault is not None and explained is not None:
            lines.append(Content(f"This {explained.text}."))
            if str(fault.best.move) not in explained.text:
                lines.append(Content(f"{explanation.better_move(fault)}."))
            if punishment := explanation.punishment(fault):
                lines.append(offer("r", punishment))
            if lesson := self.lesson:
                lines.append(Content.assemble(("^l ", "bold $accent"), f"Lesson: {lesson.title}"))
        if self.graded is not None:
            summary = explanation.won_by_the_proof(self.review) if node is self.study.end else ""
            if summary:
                lines.append(Content(summary))
            elif said := explanation.by_the_proof(self.review, self.study.main_ply):
                lines.append(Content(f"{said}."))
        texts = [node.note.comment or ""]
        if node.parent is None or node is self.study.end:
            texts.append(self.study.record.comment)
        lines += [
            Content(printable(line)) for text in texts for line in text[:_LONGEST_NOTE].splitlines()
        ]
        if labels := ", ".join(f"{move} {text}" for move, text in node.note.labels or ()):
            lines.append(Content.styled(printable(labels), MUTED))
        title = f"{node.position.marks[node.position.turn.opponent]}'s {node.move}"
        self._note_panel.show((title if node.move else "Start") if lines else "", lines)

    def _key_moments(self) -> list[Content]:
        lines = [
            Content.styled(
                f"{'▸' if move == self.second_try.moment else ' '} Move {move.number}, "
                f"{move.move}: {grades.name_of(move)}",
                "bold" if move == self.second_try.moment else MUTED,
            )
            for move in self.review.key_moments
        ]
        keys = ((". ", "Show the answer"), ("] ", "The next moment"))
        return lines + [Content.assemble((key, "bold $accent"), label) for key, label in keys]

    @property
    def _moment(self) -> Cursor:
        """Return the main line's moment after the move shown, and after any choice that followed
        it.
        """
        node = self.review.line[self.study.main_ply]
        return Cursor(node, self.study.record.opening.up_to(node.position))

    def _players_at(self, moment: Cursor) -> tuple[str, str]:
        """The record has them by the colours that they ended with."""
        first, second = self.study.record.shown_players
        is_final = moment.opening.is_swapped == self.study.record.opening.is_swapped
        return (first, second) if is_final else (second, first)

    def _decision(self) -> str:
        """Describe the choice that followed the move shown, if there was one."""
        moment = self._moment
        for before in takewhile(lambda one: one.node is self.study.node, moment.earlier()):
            if isinstance(choice := before.next_action, Choice):
                name = wording.player_name(self._players_at(before), before.step.side)
                return wording.decision(name, choice, before.step, before.position)
        return ""

    def _status(self) -> Status:
        record, position, move = self.study.record, self.study.node.position, self.graded
        outcome = record.outcome if self.study.node is self.study.end else position.outcome
        if (moment := self.second_try.moment) is not None:
            lead = "Turning point: " if moment == self.review.turning_point else ""
            return self.second_try.status or Status(
                lead + explanation.headline(moment), "Find a better move."
            )
        if move is not None and self.fault:
            headline, better = explanation.headline(move), f"{move.best.move} is better."
            if move == self.review.turning_point:
                headline = f"Turning point: {headline}"
            return Status(headline, better, "-error" if move.is_error else "")
        if outcome is not None:
            players = record.shown_players if self.study.is_on_main_line else (UNKNOWN, UNKNOWN)
            return Status(f"{wording.result_text(position, players, outcome)}.", tone="-over")
        if move is not None:
            lost = move.position.why_lost() or position.why_lost()
            return Status(explanation.headline(move), lost and wording.sentence(lost))
        if decision := self._decision():
            return Status(decision)
        advice = (
            self.desk.board.advice() if self.has_cursor else "Tab lets you play moves of your own."
        )
        return Status(f"{position.marks[position.turn]} to move.", advice)
