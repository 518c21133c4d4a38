"""Draws a match. Drawing starts nothing."""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from engines import Move, Side
from engines.games import PASS
from engines.games.steps import Choice
from engines.play.match import Match
from engines.records import GameRecord
from engines.records.tree import Node
from tui.screens.play import narration
from tui.screens.play.turns import TurnTaker
from tui.screens.study.coordinates import TypingScreen
from tui.services import Services
from tui.text import wording
from tui.widgets.boards.board import Label
from tui.widgets.key_bar import KeyHint
from tui.widgets.labels import THREAT_LABEL
from tui.widgets.panels import MUTED, ClockFace, SearchPanel
from tui.widgets.prompt_panel import PromptPanel
from tui.widgets.status_line import Status

_LOW_SECONDS, _LOW_SHARE = 10, 0.1


class MatchView(TypingScreen):
    def __init__(self, services: Services, match: Match) -> None:
        super().__init__(services, match.position, "A move, like b2", is_interactive=True)
        self.match = match
        self.turns = TurnTaker(services, match, self.show_search)
        self.moves_back = 0
        """How far the player is looking back."""
        self.shows_bots_view = False
        self.threats: tuple[str, list[Move]] | None = None
        self.standing = ""
        """What the game that has just ended did to a rating or a head-to-head record."""
        self._search, self.prompt = SearchPanel(), PromptPanel()
        self._bot_status: Status | None = None

    @property
    def record(self) -> GameRecord:
        return self.match.record

    @property
    def shown_node(self) -> Node:
        return self.match.game.cursor.node.path()[-1 - self.moves_back]

    @property
    def faces_a_bot(self) -> bool:
        return len(self.match.human_sides) == 1

    @property
    def takes_moves(self) -> bool:
        """Also during a bot's turn, when a move that is typed ahead must fire no command."""
        return bool(self.match.human_sides) and not self.match.outcome

    @property
    def digits_are_free(self) -> bool:
        return super().digits_are_free and not self.match.game.cursor.step.choices

    def middle_panels(self) -> Iterator[Widget]:
        yield self.turns
        yield self.prompt
        yield self._search

    def footer_ids(self) -> list[str]:
        return [f"{'' if '.' in name else 'match.'}{name}" for name in self._useful_keys()]

    def footer_label(self, binding: Binding) -> str:
        if binding.id == "match.pause" and self.match.is_paused:
            return "Resume"
        if binding.id == "match.level" and not self.match.human_sides:
            return "Options"
        if binding.id == "match.new" and self.match.outcome:
            return "Rematch"
        return binding.description

    def labels(self) -> dict[Move, Label]:
        marked = self.threats[1] if self.threats and not self.moves_back else ()
        return dict.fromkeys(marked, THREAT_LABEL) | super().labels()

    def show(self) -> None:
        match, record = self.match, self.record
        position = self.shown_node.position
        step = None if match.outcome or self.moves_back else match.game.cursor.step
        self.title_bar.show(wording.terms(record), " · ".join(self.title_notes()))
        self.board.show(position, with_cursor=bool(match.human_sides and step and not step.choices))
        self.board.show_allowed(step.allowed if step and not step.offers else None)
        self.board.show_offers(step.offers if step else ())
        self.players_panel.show(record.shown_players, step.side if step else None, match.score)
        self.moves_panel.show(match.position, len(position.moves))
        self.show_clocks()
        self.show_prompt()
        self.show_search()
        self.show_status()
        self.show_advice()
        self.show_keys()

    def title_notes(self) -> list[str]:
        return ["paused"] if self.match.is_paused else []

    def show_clocks(self) -> None:
        game = self.match.game
        low = (
            min(game.clock.base / 3, max(_LOW_SECONDS, _LOW_SHARE * game.clock.base))
            if game.clock
            else 0
        )
        times = (left for side in Side if (left := game.time_left(side)) is not None)
        self.players_panel.show_clocks(
            [ClockFace(wording.clock(left), left < low) for left in times]
        )

    def show_status(self) -> None:
        self.status_line.show(self.status())

    def status(self) -> Status:
        match = self.match
        if self.advisor.status is not None:
            return self.advisor.status
        if self.moves_back:
            place = f"move {len(self.board.position.moves)} of {len(match.position.moves)}"
            return Status(f"Looking back: {place}.", "[ and ] step · Enter returns", "-over")
        if self.threats and not match.is_paused:
            opponent = match.position.marks[match.position.turn.opponent]
            return Status(f"Careful: {opponent} {self.threats[0]}.", "See the ! marks.", "-error")
        advice = self.board.advice()
        if match.position.moves[-1:] == (PASS,):
            advice = f"{match.position.marks[match.position.turn.opponent]} passed. {advice}"
        return narration.match_status(match, self.turns, advice, self.key_text)

    def choose(self, choice: Choice) -> None:
        raise NotImplementedError

    def _useful_keys(self) -> list[str]:
        match = self.match
        if self.moves_back:
            return ["look-back", "look-on", "study.analyse"]
        if not match.human_sides:
            pacing = ["new", "review"] if match.is_over else ["pause", "step", "faster", "slower"]
            return [*pacing, "look-back", "seat", "level", "keep", "study.analyse", "back"]
        if match.outcome is not None:
            return [
                "new",
                "review",
                *["level"] * self.faces_a_bot,
                "undo",
                "study",
                "switch",
                "back",
            ]
        keys = ["pause"] if match.is_paused or match.game.clock else []
        if match.is_bots_turn:
            keys = ["hurry", "pause"] if self.turns.can_hurry else ["pause"]
        keys += ["undo"] * (match.undo_target() is not None) + ["hint"] * match.is_humans_turn
        keys += ["draw"] * (not self.faces_a_bot and match.game.is_begun)
        keys += ["new", "switch", "options", "back", "study.analyse", "study", "resign"]
        return keys + ["pass"] * match.position.allows_pass

    def show_search(self) -> None:
        match = self.match
        is_veiled = self.faces_a_bot and match.outcome is None and not self.shows_bots_view
        self.set_class(is_veiled, "-veiled")
        self._search.show(
            *self.turns.last_search, f"{self.key_text('b')} shows its view" * is_veiled
        )
        # Only when it changes, so that a complaint is not wiped out by a search's progress.
        status = self.status() if match.is_bots_turn else None
        if status is not None and status != self._bot_status:
            self.status_line.show(status)
        self._bot_status = status

    def show_prompt(self) -> None:
        match, task = self.match, self.match.task
        if task is None and match.human_sides:
            notes = filter(None, (narration.why_not_counted(match) or self.standing,))
            text = [Content.styled(narration.result_line(match), "bold")]
            self.prompt.show(
                "Game over",
                text + [Content.styled(note, MUTED) for note in notes],
                self.offers(self._ways_on()),
            )
        elif task is not None and task.step.instruction and match.is_humans_turn:
            offers = [
                KeyHint(
                    str(number),
                    wording.choice(one, task.step, task.position),
                    partial(self.choose, one),
                )
                for number, one in enumerate(task.step.choices, 1)
            ]
            news = narration.news(match) if self.faces_a_bot else ""
            text = [Content.styled(news, "bold")] * bool(news) + [Content(task.step.instruction)]
            self.prompt.show(f"Opening: {task.opening.rule}", text, offers)
        else:
            self.prompt.show("")
        self.set_class(self.prompt.display or len(match.human_sides) == 2, "-no-search")

    def offers(self, labels: dict[str, str]) -> list[KeyHint]:
        """From the names of bindings, each with its words."""
        bindings = {binding.id: binding for _, binding in self.own_bindings()}
        chosen = ((bindings[f"match.{name}"], label) for name, label in labels.items())
        return [
            KeyHint(self.key_text(one.key), label, self.runner_of(self, one))
            for one, label in chosen
        ]

    def _ways_on(self) -> dict[str, str]:
        labels = {"new": "Rematch", "swap": "Rematch, sides swapped", "review": "Review the game"}
        return labels | ({"level": "Another level"} if self.faces_a_bot else {})
