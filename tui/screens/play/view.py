"""Draws a snapshot of a match. Drawing changes nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.content import Content

from engines import Move, Position
from engines.bots.catalog import LEVELS
from engines.games import PASS
from engines.games.steps import Choice
from engines.play.snapshot import Snapshot, Task
from engines.records import HUMAN
from engines.records.record import ClockState
from engines.records.tree import Node
from tui.screens.play import narration
from tui.screens.play.commentator import Commentator
from tui.screens.play.turns import TurnTaker
from tui.screens.play.watching import Spectator
from tui.screens.shared.base import AppScreen, those_that_apply
from tui.screens.study.desk import BoardDesk, DeskHooks
from tui.text import wording
from tui.widgets.boards.board import Label
from tui.widgets.key_bar import KeyHint
from tui.widgets.labels import THREAT_LABEL
from tui.widgets.panels import MUTED, ClockFace, SearchPanel
from tui.widgets.prompt_panel import PromptPanel
from tui.widgets.status_line import Status
from tui.widgets.watch_panels import ChancesPanel, CommentaryPanel, ThinkingPanel, ValuesPanel

_LOW_SECONDS, _LOW_SHARE = 10, 0.1
_STATUS_WIDTH = 74
_FEW_CHOICES = 4
"""A short screen has room for this many, below both the players and the analysis."""


class MatchView:
    """`choose` is called when the user clicks on one of an opening rule's choices."""

    def __init__(
        self,
        screen: AppScreen,
        now: Snapshot,
        turns: TurnTaker,
        hooks: DeskHooks,
        choose: Callable[[Choice], object],
    ) -> None:
        self._screen, self._turns, self._choose = screen, turns, choose
        self.now = now
        """This is the snapshot that is on the screen."""
        self.moves_back = 0
        """It says how far the player is looking back."""
        self.shows_bots_view = False
        self.shows_thinking = False
        """While watching, it shows the bots' searches in place of the commentary."""
        self.explains_rules = False
        self.level_to_try: str | None = None
        self.threats: tuple[str, list[Move]] | None = None
        self.consequence = ""
        """This is what the game that has just ended did to a rating or a head-to-head record."""
        self._prompt, self._search = PromptPanel(), SearchPanel()
        self._thinking, self._values = ThinkingPanel(), ValuesPanel()
        self._chances, self._commentary = ChancesPanel(), CommentaryPanel()
        self.commentator = Commentator(screen, self.show_commentary)
        watching = [self._thinking, self._values, self._chances, self._commentary]
        panels = [self._prompt, self._search, *watching]
        self.desk = BoardDesk(screen, now.position, panels, hooks)
        self._bot_status: Status | None = None

    @property
    def shown_node(self) -> Node:
        return self.now.cursor.node.path()[-1 - self.moves_back]

    def labels(self, advice: dict[Move, Label]) -> dict[Move, Label]:
        is_weighing = self.shows_thinking and not self.desk.advisor.is_analysing
        spectator = self._spectator if is_weighing else None
        if spectator is not None and (weighed := spectator.labels()) is not None:
            return weighed
        marked = self.threats[1] if self.threats and not self.moves_back else ()
        return dict.fromkeys(marked, THREAT_LABEL) | advice

    def show(self) -> None:
        now, desk, board = self.now, self.desk, self.desk.board
        position, record = self.shown_node.position, now.record
        step = None if now.outcome or self.moves_back else now.cursor.step
        self._screen.set_class(not now.human_sides and self.shows_thinking, "-watching")
        self._screen.set_class(not now.human_sides and not self.shows_thinking, "-commentary")
        self._screen.set_class(now.is_over, "-summary")
        # Also during a bot's turn, when a move that is typed ahead must fire no command.
        desk.move_line.takes_moves = bool(now.human_sides) and now.outcome is None
        desk.move_line.takes_digits = not (board.DIGIT_HELP or now.cursor.step.choices)
        desk.title_bar.show(wording.terms(record), " · ".join(self._title_notes()))
        board.show(position, with_cursor=bool(now.human_sides and step and not step.choices))
        board.show_allowed(step.allowed if step and not step.offers else None)
        board.show_offers(step.offers if step else ())
        desk.players_panel.show(record.shown_players, step.side if step else None, record.score)
        desk.moves_panel.show(now.position, len(position.moves))
        if spectator := self._spectator:
            self._values.show(position.marks[0], spectator.opinions())
        self.show_commentary()
        self.show_clocks()
        self.show_prompt()
        self.show_search()
        self.show_status()
        desk.show_advice()
        self._screen.show_keys()

    def show_commentary(self) -> None:
        if spectator := self._spectator:
            self._chances.show(spectator.names, spectator.chances(self.commentator))
            self._commentary.show(spectator.commentary(self.commentator))

    def show_clocks(self) -> None:
        self.desk.players_panel.show_clocks(clock_faces(self.now.record.clock))

    def show_status(self) -> None:
        self.desk.move_line.show(self._status())

    def show_search(self) -> None:
        now = self.now
        is_veiled = now.faces_a_bot and now.outcome is None and not self.shows_bots_view
        self._screen.set_class(is_veiled, "-veiled")
        veil = f"{self._screen.key_text('b')} shows its view" if is_veiled else ""
        self._search.show(*self._turns.last_search, veil)
        # Only when it changes, so that a complaint is not wiped out by a search's progress.
        status = self._status() if now.is_bots_turn else None
        if status is not None and status != self._bot_status:
            self.desk.move_line.show(status)
        self._bot_status = status
        if spectator := self._spectator:
            self._thinking.show(spectator.searches())
            self.desk.show_labels()

    def show_prompt(self) -> None:
        now, task = self.now, self.now.task
        if now.is_over and (spectator := self._spectator):
            ways = {"new": "Another match", "review": "Review this game", "keep": "Keep this game"}
            self._prompt.show("Match over", spectator.summary(), self._offers(ways))
        elif task is None and now.human_sides:
            text = [Content.styled(narration.result_line(now), "bold")]
            if note := narration.why_not_counted(now) or self.consequence:
                text.append(Content.styled(note, MUTED))
            ways = {"new": "Rematch", "swap": "Rematch, sides swapped", "review": "Review the game"}
            if self.level_to_try is not None:
                has_won = now.outcome is not None and now.outcome.winner in now.human_sides
                run = "Three wins in a row!" if has_won else "Three losses in a row."
                text.append(Content.styled(run, "$accent"))
                ways = {"level": f"Try {self.level_to_try} instead", **ways}
            elif now.faces_a_bot:
                ways["level"] = "Another level"
            self._prompt.show("Game over", text, self._offers(ways))
        elif task is not None and task.step.instruction and now.is_humans_turn:
            text = [Content(task.step.instruction)]
            if now.faces_a_bot and (news := narration.news(now)):
                text.insert(0, Content.styled(news, "bold"))
            choices = choice_hints(task, self._choose)
            self._prompt.show(f"Opening: {task.opening.rule}", text, choices)
        else:
            self._prompt.show("")
        self._screen.set_class(self._prompt.display or not self._wants_figures, "-no-search")
        has_many = task is not None and len(task.step.choices) > _FEW_CHOICES
        self._screen.set_class(has_many, "-many-choices")

    def useful_keys(self) -> list[str]:
        """Return the names of the bindings for the footer, the most useful first."""
        now = self.now
        if self.moves_back:
            return ["look-back", "look-on", "study.analyse"]
        if not now.human_sides:
            pacing = ["new", "review"] if now.is_over else ["pause", "step", "faster", "slower"]
            return [*pacing, "view", "back", "look-back", "seat", "level", "keep", "study.analyse"]
        if now.outcome is not None:
            level = ["level"] if now.faces_a_bot else []
            return ["new", "review", *level, "undo", "study", "switch", "back"]
        pressing = {
            "hurry": now.is_bots_turn and self._turns.can_hurry,
            "pause": now.is_bots_turn or now.is_paused or now.record.clock,
            "undo": now.can_undo,
            "hint": now.is_humans_turn,
            "draw": now.is_begun and not now.faces_a_bot,
        }
        always = ["new", "back", "switch", "options", "study.analyse", "study", "resign"]
        passing = ["pass"] if now.position.allows_pass else []
        return [*those_that_apply(pressing), *always, *passing]

    @property
    def _wants_figures(self) -> bool:
        """A textbook bot's search is the point of playing it, and a level's is not."""
        bots = {seat.player.partition(":")[0] for seat in self.now.seats} - {HUMAN}
        is_a_level = bots <= {info.name for info in LEVELS}
        return self.now.faces_a_bot and (self.shows_bots_view or not is_a_level)

    @property
    def _spectator(self) -> Spectator | None:
        return None if self.now.human_sides else Spectator(self.now, self._turns, self.moves_back)

    def _title_notes(self) -> list[str]:
        now = self.now
        notes = ["paused"] if now.is_paused else []
        if self._rule and now.faces_a_bot:
            # The status line is taken up by the rule.
            notes.append("Your move" if now.is_humans_turn else "Thinking…")
        if not now.human_sides:
            notes.append(f"game {now.game_number} of {max(now.game_number, now.length)}")
            notes.append(str(self._turns.pace))
        return notes

    def _status(self) -> Status:
        now, turns, spectator = self.now, self._turns, self._spectator
        if spectator is not None and now.is_over and not self.moves_back:
            return Status(spectator.verdict(), "n plays another match · * keeps this game", "-over")
        if self.desk.advisor.status is not None:
            return self.desk.advisor.status
        status = self._plain_status()
        if status.tone or turns.compile or not self._rule:
            return status
        is_short = len(status.headline) + len(self._rule) < _STATUS_WIDTH
        return replace(status, detail=self._rule) if is_short else Status(self._rule)

    @property
    def _rule(self) -> str:
        return narration.rule_for_a_newcomer(self.now) if self.explains_rules else ""

    def _plain_status(self) -> Status:
        position = self.now.position
        opponent = position.marks[position.turn.opponent]
        if self.moves_back:
            return looking_back(position, self.moves_back)
        if self.threats and not self.now.is_paused:
            return Status(f"Careful: {opponent} {self.threats[0]}.", "See the ! marks.", "-error")
        advice = self.desk.board.advice()
        if position.moves[-1:] == (PASS,):
            advice = f"{opponent} passed. {advice}"
        return narration.match_status(self.now, self._turns, advice, self._screen.key_text)

    def _offers(self, labels: dict[str, str]) -> list[KeyHint]:
        return self._screen.hints_for({f"match.{name}": label for name, label in labels.items()})


def clock_faces(clock: ClockState | None) -> list[ClockFace]:
    if clock is None:
        return []
    low = min(clock.base / 3, max(_LOW_SECONDS, _LOW_SHARE * clock.base))
    return [ClockFace(wording.clock(left), left < low) for left in clock.left]


def choice_hints(task: Task, choose: Callable[[Choice], object]) -> list[KeyHint]:
    """Return a numbered hint for each choice that an opening rule calls for now."""
    return [
        KeyHint(str(number), task.step.label(choice, task.position.marks), partial(choose, choice))
        for number, choice in enumerate(task.step.choices, 1)
    ]


def looking_back(position: Position, moves_back: int) -> Status:
    place = f"move {len(position.moves) - moves_back} of {len(position.moves)}"
    return Status(f"Looking back: {place}.", "[ and ] step · Enter returns", "-over")
