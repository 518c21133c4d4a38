"""Two players and their games: whose turn it is, undo, pause and the running score. No widgets."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from engines.errors import GameOverError
from engines.games import GAMES, Move, Outcome, Position, Side, history
from engines.records import HUMAN, GameRecord


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Match:
    def __init__(self, record: GameRecord) -> None:
        self.players = record.players
        """By side."""
        self.is_paused = False
        self._positions = history(record.position)
        self._undone = list(reversed(record.undone))
        self._verdict = record.verdict
        self._date = record.date or now()
        self._comment = record.comment
        self._next_players: tuple[str, str] | None = None
        self._earlier_winners: Counter[Side | None] = Counter()

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def record(self) -> GameRecord:
        undone = () if self.outcome else tuple(reversed(self._undone))
        return GameRecord(
            self.position, self.players, self._verdict, self._date, self._comment, undone
        )

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome or self._verdict

    @property
    def score(self) -> Counter[Side | None]:
        """Games won by whoever now sits on each side, and under None the draws."""
        return self._earlier_winners + Counter([self.outcome.winner] if self.outcome else [])

    @property
    def human_sides(self) -> list[Side]:
        return [side for side in Side if self.players[side] == HUMAN]

    @property
    def is_humans_turn(self) -> bool:
        return self.outcome is None and self.position.turn in self.human_sides

    @property
    def is_bots_turn(self) -> bool:
        return self.outcome is None and not self.is_humans_turn

    @property
    def is_in_mid_game(self) -> bool:
        return self.outcome is None and bool(self.position.moves or self._undone)

    def play(self, move: Move | str) -> None:
        if self._verdict is not None:
            raise GameOverError("the game is over")
        self._positions.append(self.position.play(move))
        if self._undone and self._undone.pop() != self.position.moves[-1]:
            self._undone.clear()

    def seat(self, side: Side, player: str) -> None:
        """A finished game keeps its players: the change is then for the next one."""
        first, second = self._next_players or self.players
        players = (player, second) if side is Side.FIRST else (first, player)
        if self.outcome is None:
            self.players, self._next_players = players, None
        else:
            self._next_players = players

    @property
    def start(self) -> Position:
        return self._positions[0]

    def concede(self, loser: Side, reason: str) -> None:
        if self.outcome is None:
            self._verdict = Outcome(loser.opponent, reason)

    def undo(self) -> bool:
        """Go back to a human's turn; between bots, one move, and pause. False if there is none."""
        if self._verdict is not None:
            self._verdict = None
        else:
            stops = [
                index
                for index, position in enumerate(self._positions[:-1])
                if position.turn in (self.human_sides or Side)
            ]
            if not stops:
                return False
            while len(self._positions) > stops[-1] + 1:
                self._undone.append(self._positions.pop().moves[-1])
        self.is_paused = self.is_paused or not self.human_sides
        return True

    def redo(self) -> bool:
        if not self._undone or self.outcome is not None:
            return False
        self.play(self._undone[-1])
        while self._undone and self.human_sides and self.is_bots_turn:
            self.play(self._undone[-1])
        return True

    def start_next_game(self, *, swap_sides: bool = False) -> None:
        """Players who swap sides keep their scores, and their marks where the game allows it."""
        self._earlier_winners = self.score
        self.is_paused = self.is_paused and not self.human_sides
        self.players, self._next_players = self._next_players or self.players, None
        start = self.start
        if swap_sides:
            self.players = self.players[1], self.players[0]
            won = self._earlier_winners
            won[Side.FIRST], won[Side.SECOND] = won[Side.SECOND], won[Side.FIRST]
            if GAMES[start.game].either_mark_starts and start.start_board is None:
                start = replace(start, marks=(start.marks[1], start.marks[0]))
        self._positions, self._undone, self._verdict = [start], [], None
        self._date, self._comment = now(), ""
