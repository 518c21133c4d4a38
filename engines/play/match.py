"""Two seats and their games. The app and the arena both drive it; it has no widgets."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from engines.errors import BotFaultError
from engines.games import GAMES, Move, Outcome, Position, Side, format_moves
from engines.games.opening import Opening
from engines.games.steps import Action, Step
from engines.play.autosave import Autosave
from engines.play.cursor import Cursor
from engines.play.game import GameInPlay
from engines.play.seats import PersonSeat, Seat, seats_in
from engines.records.record import GameRecord, Help, Score, is_counted
from engines.records.store import GameStore
from engines.search import Limit, SearchResult
from engines.system.time import SystemTime

USUAL_LENGTH = 10


class Change(Enum):
    PLAYED = auto()
    REWOUND = auto()
    """By undo or redo."""
    ENDED = auto()
    """By something other than a move."""
    SEATED = auto()
    PAUSED = auto()
    """Or resumed."""
    STARTED = auto()


@dataclass(frozen=True)
class Task:
    """Who must do what next."""

    seat: Seat
    place: int
    """Stays the seat's own through the game, whichever colour it ends with."""
    position: Position
    opening: Opening
    step: Step
    clock: Limit


class Match:
    def __init__(
        self,
        record: GameRecord,
        time: SystemTime,
        autosave: Autosave | None = None,
        key: str | None = None,
    ) -> None:
        self.on_change: Callable[[Change], object] = lambda change: None
        self.prepare_game: Callable[[GameRecord], GameRecord] = lambda record: record
        """Has the last word on each next game, as by dealing its opening."""
        self.is_paused = False
        self.length = USUAL_LENGTH
        """How many games two bots play."""
        self._time, self._autosave = time, autosave
        self._points: Counter[int | None] = Counter()
        """The running score: wins by place, and draws under None."""
        self.endings: list[Position] = []
        """Of the games in the running score."""
        self._begin(record, key)

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome

    @property
    def task(self) -> Task | None:
        """None once the game is over."""
        if self.outcome is not None:
            return None
        game, step = self.game, self.game.cursor.step
        base, increment = (game.clock.base, game.clock.increment) if game.clock else (None, 0)
        clock = Limit(time_left=game.time_left(step.side), increment=increment, game_time=base)
        place = game.cursor.place
        return Task(self._seats[place], place, self.position, game.cursor.opening, step, clock)

    def seat_at(self, side: Side) -> Seat:
        return self._seats[self.game.place_of(side)]

    @property
    def human_sides(self) -> list[Side]:
        return [side for side in Side if isinstance(self.seat_at(side), PersonSeat)]

    @property
    def is_humans_turn(self) -> bool:
        return self.outcome is None and self.game.cursor.step.side in self.human_sides

    @property
    def is_bots_turn(self) -> bool:
        return self.outcome is None and not self.is_humans_turn

    @property
    def is_in_mid_game(self) -> bool:
        return self.outcome is None and self.game.is_begun

    @property
    def is_over(self) -> bool:
        """People play for as long as they like."""
        is_complete = self._points.total() >= self.length
        return is_complete and self.outcome is not None and not self.human_sides

    @property
    def score(self) -> Score:
        first, second = (self._points[self.game.place_of(side)] for side in Side)
        return Score(first, second, self._points[None])

    @property
    def record(self) -> GameRecord:
        return replace(_seated(self.game.record(), list(map(self.seat_at, Side))), score=self.score)

    def play(self, action: Action, report: SearchResult | None = None) -> None:
        """Take the action that the task calls for, unless the flag has fallen meanwhile."""
        if not self.check_flag():
            self.game.act(action, report)
            self._changed(Change.PLAYED)

    def play_for_both(self, moves: Sequence[Move]) -> None:
        """Moves from elsewhere, such as a pasted list."""
        position = self.position.play_all(moves)
        opening = self.game.cursor.opening.fitted_to(position)
        self.game.helps |= {Help.SET_UP if len(self.human_sides) == 2 else Help.SEAT}
        self.game.jump_to(position, opening)
        self._changed(Change.PLAYED)

    def resign(self, side: Side) -> None:
        self._end(Outcome(side.opponent, "resignation"))

    def agree_draw(self) -> None:
        self._end(Outcome(None, "by agreement"))

    def forfeit(self, fault: BotFaultError) -> None:
        """The bot on turn loses. The comment holds all that its author needs to meet it again."""
        side, position = self.game.cursor.step.side, self.position
        board = f" from the board {position.start_board}" if position.start_board else ""
        if position.start_turn is not None:
            board += f" with {position.marks[position.start_turn]} to move"
        terms = f" ({position.size}x{position.size}, {position.rule})" if position.rule else ""
        report = (
            f"{self.seat_at(side).player} {fault}.",
            f'Moves{terms}{board}: "{format_moves(position.moves)}"',
            fault.details,
        )
        self.game.comment = "\n".join(filter(None, report))
        self._end(Outcome(side.opponent, f"forfeit, {position.marks[side]} {fault}"))

    def start_thinking(self) -> None:
        """The seat on turn can see the board, or its bot is loaded: its time runs."""
        if self.outcome is None and not self.is_paused:
            self.game.stopwatch.start()

    def stop_thinking(self, *, is_wasted: bool = False) -> None:
        """A bot that is interrupted must start afresh, so what it spent is not charged."""
        if is_wasted:
            self.game.stopwatch.reset()
        elif self.game.stopwatch.is_running:
            self.game.stopwatch.stop()
            if self.game.clock is not None:
                self.save()

    def check_flag(self) -> bool:
        """End the game if the time of the seat on turn is up, and say whether it was."""
        side = self.game.cursor.step.side
        has_fallen = self.outcome is None and self.game.time_left(side) == 0
        if has_fallen:
            self._end(Outcome(side.opponent, f"{self.position.marks[side]} ran out of time"))
        return has_fallen

    def set_paused(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        if is_paused:
            self.stop_thinking()
        self.on_change(Change.PAUSED)

    def keep_game(self) -> None:
        self.is_watched = False
        self.save()

    def note_help(self, kind: Help) -> None:
        if self.outcome is None and self.human_sides and kind not in self.game.helps:
            self.game.helps |= {kind}
            self.save()

    def undo_target(self) -> Cursor | None:
        """A person's last turn; between bots, the last step."""
        game = self.game
        people = [place for place in (0, 1) if isinstance(self._seats[place], PersonSeat)]
        stops = (cursor for cursor in game.cursor.earlier() if cursor.place in (people or (0, 1)))
        return game.cursor if game.verdict else next(stops, None)

    def undo(self) -> bool:
        """Between bots it also pauses. False if there is nothing to undo."""
        if (target := self.undo_target()) is None:
            return False
        self.game.go_back(target)
        self.is_paused = self.is_paused or not self.human_sides
        self._changed(Change.REWOUND)
        return True

    def redo(self) -> bool:
        if not self.game.redo():
            return False
        while self.human_sides and self.is_bots_turn and self.game.redo():
            pass
        self._changed(Change.REWOUND)
        return True

    def change_seat(self, side: Side, seat: Seat) -> None:
        """A finished game keeps its players: the change is then for the next one."""
        place = self.game.place_of(side)
        self._next_seats[place] = seat
        if self.outcome is None and seat != self._seats[place]:
            if self.game.has_acted(side):
                self.game.helps |= {Help.SEAT}
            self._seats[place], self._points = seat, Counter()
            self.is_watched = self.is_watched and not self.human_sides
            self.is_paused = self.is_paused and not self.human_sides
            self._changed(Change.SEATED)

    def start_next_game(
        self, *, swap_sides: bool = False, change: tuple[Side, Seat] | None = None
    ) -> None:
        """Players who swap sides keep their scores, and their marks where the game allows it."""
        game, seats, start = self.game, self._next_seats, self.game.root.position
        if change is not None:
            seats[game.place_of(change[0])] = change[1]
        if self._autosave is not None and self.is_in_mid_game and not self.is_watched:
            self._autosave.put_away(self.key, self.record)
        points = self._points if seats == self._seats and not self.is_over else Counter()
        score = Score(points[0], points[1], points[None])
        if swap_sides:
            seats, score = seats[::-1], Score(score.second, score.first, score.draws)
            if GAMES[start.game].either_mark_starts and start.start_board is None:
                start = replace(start, marks=(start.marks[1], start.marks[0]))
        record = GameRecord(
            start,
            score=score,
            opening=Opening(game.cursor.opening.rule),
            clock=game.clock and replace(game.clock, left=(game.clock.base,) * 2),
        )
        self._begin(self.prepare_game(_seated(record, seats)), None)
        self.is_paused = self.is_paused and not self.human_sides
        self.on_change(Change.STARTED)

    def save(self) -> None:
        if self._autosave is not None and (self.game.is_begun or self.outcome):
            self._autosave.save(self.key, self.record, is_watched=self.is_watched)
            self.is_saved = True

    def _begin(self, record: GameRecord, key: str | None) -> None:
        self.key = key or GameStore.new_key()
        self.game = GameInPlay(
            replace(record, date=record.date or self._time.date()),
            self._time.seconds,
            is_continued=key is not None,
        )
        by_place = slice(None, None, -1 if record.opening.is_swapped else 1)
        self._seats = seats_in(record)[by_place]
        self._next_seats = self._seats.copy()
        self.is_saved = key is not None
        self.is_watched = key is None and not self.human_sides
        """Whether the game is only bots', and nobody has asked to keep it."""
        first, second = [record.score.first, record.score.second][by_place]
        self._points = Counter({0: first, 1: second, None: record.score.draws})

    def _end(self, verdict: Outcome) -> None:
        if self.outcome is None:
            self.game.end(verdict)
            self._changed(Change.ENDED)

    def _changed(self, change: Change) -> None:
        game, outcome = self.game, self.outcome
        if outcome is not None and game.first_ending is None:
            if is_counted(game.helps):
                self._points[None if outcome.winner is None else game.place_of(outcome.winner)] += 1
                self.endings = [*self.endings, self.position][-self._points.total() :]
            game.first_ending = self.record
        self.save()
        self.on_change(change)


def _seated(record: GameRecord, seats: Sequence[Seat]) -> GameRecord:
    first, second = seats
    return replace(record, players=(first.player, second.player), names=(first.name, second.name))
