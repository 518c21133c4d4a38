"""What a match's screen shows instead while both seats are bots'."""

from collections.abc import Iterator

from textual.content import Content
from textual.widget import Widget

from engines import Move, SearchResult, Side
from engines.arena.rating import Tally
from engines.arena.standings import game_key
from engines.bots import BotSpec
from engines.play.match import Match
from engines.records.record import Help
from engines.records.tree import Node
from engines.study.commentary import comment_on, opinions
from tui.screens.play.view import MatchView
from tui.services import Services
from tui.text import tables
from tui.widgets.boards.board import Label
from tui.widgets.labels import weighed_moves
from tui.widgets.panels import MUTED
from tui.widgets.status_line import Status
from tui.widgets.watch_panels import ThinkingPanel, ValuesPanel


class WatchView(MatchView):
    def __init__(self, services: Services, match: Match) -> None:
        super().__init__(services, match)
        self._thinking, self._values = ThinkingPanel(), ValuesPanel()
        self._comment = ""

    @property
    def is_watching(self) -> bool:
        return not self.match.human_sides

    def middle_panels(self) -> Iterator[Widget]:
        yield from super().middle_panels()
        yield self._thinking
        yield self._values

    def labels(self) -> dict[Move, Label]:
        side, next_node = self.shown_node.position.turn, self._next_node
        weighed = self.turns.search_for.get(next_node) if next_node else self.turns.weighing
        if not self.is_watching or self.advisor.is_analysing or weighed is None:
            return super().labels()
        name = BotSpec.parse(self.match.seat_at(side).player).name
        return weighed_moves(weighed, by_visits=name == "mcts")

    def show(self) -> None:
        self.set_class(self.is_watching, "-watching")
        self.set_class(self.match.is_over, "-summary")
        if self.is_watching:
            node = self.shown_node
            comment, mover = comment_on(node), node.position.turn.opponent
            name = self._bot_name(mover) if self._is_own(node) else node.position.marks[mover]
            self._comment = comment and f"{name}: {comment}."
            self._values.show(node.position.marks[0], [opinions(node, side) for side in Side])
        super().show()

    def show_search(self) -> None:
        super().show_search()
        if self.is_watching:
            self._thinking.show([(self._bot_name(side), self._search_of(side)) for side in Side])
            self.board.show_labels(self.labels())

    def title_notes(self) -> list[str]:
        match = self.match
        if not self.is_watching:
            return super().title_notes()
        number = sum(match.score) + (match.game.first_ending is None)
        return [
            *super().title_notes(),
            f"game {number} of {max(number, match.length)}",
            str(self.turns.pace),
        ]

    def status(self) -> Status:
        status, match = super().status(), self.match
        if match.is_over and not self.moves_back:
            return Status(self._verdict(), "n plays another match · * keeps this game", "-over")
        is_routine = match.outcome is None and not (self.turns.compile or self.turns.has_failed)
        if self.is_watching and self._comment and is_routine and not self.advisor.status:
            return Status(self._comment, status.headline, status.tone, status.busy_since)
        return status

    def show_prompt(self) -> None:
        if not self.match.is_over:
            super().show_prompt()
            return
        score = self.match.score
        leader = Side(score.second > score.first)
        tally = Tally(score[leader], score.draws, score[leader.opponent])
        distinct = len({game_key(end) for end in self.match.endings})
        is_evidence = distinct == tally.games
        lines = (
            f"{tally.wins} won, {tally.draws} drawn, {tally.losses} lost",
            f"Elo {tables.elo(tally.elo, tally.elo_interval)}"
            if is_evidence
            else "Games repeated, so no Elo.",
        )
        text = [
            Content.styled(self._verdict(), "bold"),
            *(Content.styled(line, MUTED) for line in lines),
        ]
        offers = {"new": "Another match", "review": "Review this game", "keep": "Keep this game"}
        self.prompt.show("Match over", text, self.offers(offers))

    def _verdict(self) -> str:
        score = self.match.score
        leader = Side(score.second > score.first)
        points = " to ".join(
            f"{score[side] + score.draws / 2:g}" for side in (leader, leader.opponent)
        )
        if score.first == score.second:
            return f"The match is drawn, {points}."
        return f"{self._bot_name(leader)} wins the match, {points}."

    def _bot_name(self, side: Side) -> str:
        """Without its options, unless only they tell the two apart."""
        specs = [self.match.seat_at(one).player for one in (side, side.opponent)]
        own, other = (BotSpec.parse(spec).name for spec in specs)
        return own if own != other else specs[0]

    def _search_of(self, side: Side) -> SearchResult | None:
        if not self.moves_back and (
            live := self.turns.searches.get(self.match.game.place_of(side))
        ):
            return live
        path = (self._next_node or self.shown_node).path()
        node = next((node for node in path[:0:-1] if node.position.turn is not side), None)
        if node is None or not self._is_own(node):
            return None
        return self.turns.search_for.get(node) or _as_search(node)

    def _is_own(self, node: Node) -> bool:
        """Whether this move is known to come from the bot that now has its side."""
        if node in self.turns.search_for:
            return True
        # Moves that were dealt or given have no time, and an earlier holder of the seat has left.
        return node.note.seconds is not None and Help.SEAT not in self.match.game.helps

    @property
    def _next_node(self) -> Node | None:
        """While looking back, the move that was found in the position shown."""
        return self.match.game.cursor.node.path()[-self.moves_back] if self.moves_back else None


def _as_search(node: Node) -> SearchResult | None:
    """What the record still knows of the search for a move."""
    note, move = node.note, node.position.moves[-1]
    if note.nodes is None:
        return None
    return SearchResult(
        move, (move,), note.depth or 0, note.nodes, note.seconds or 0, note.score, note.win_in
    )
