"""Openings, so that deterministic bots do not repeat one game: random, even, or a file's."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

from engines.bots import Bot, resolve
from engines.bots.compiling import job_for
from engines.bots.profile import profile_of
from engines.errors import InputError, quote
from engines.games import GAMES, Move, Position, parse_moves
from engines.games.opening import FREE, Opening
from engines.play.dealing import book, deal, is_dealt, read_book
from engines.records.formats.notations import offsets
from engines.search import Limit
from engines.system.text import read_text

MOST_OPENINGS = 100_000

_REACH = 3
"""On a board of more than 9x9, random stones stay this near the centre."""
_OFFSETS = re.compile(r"[-+\d][-+\d\s,;]*")
_ATTEMPTS = 1000
_LOOKS = ((2000, 0.4), (30_000, 0.25))
"""Each pair is the nodes of a search, and how far from zero its score may be."""


@dataclass(frozen=True)
class Openings:
    start: Position
    listed: tuple[Position, ...] = ()
    plies: int | None = None
    """A random opening is this long. By default, none follows a start that is not empty."""
    rule: str = FREE
    """Under an opening rule the bots open the game themselves, or it is dealt."""
    are_even: bool = False
    """It says whether a random opening is kept only if the master finds it even."""

    def __post_init__(self) -> None:
        if self.rule != FREE and (self.listed or self.plies or self.are_even):
            raise InputError(f"the opening rule {self.rule} takes the place of other openings")
        if self.are_even and self.listed:
            raise InputError("only random openings can be made even, not those of a file")

    def get(self, number: int, seed: int) -> Position:
        if self.rule != FREE:
            return self._under_the_rule(number, seed)
        if self.listed:
            return self.listed[number % len(self.listed)]
        if number < len(self._book):
            return _dealt(self.start, self._book, number, seed)
        return _random_opening(self, number, seed)

    @property
    def are_even_by_default(self) -> bool:
        """Return whether nothing was asked for, in a game that random moves would often decide."""
        is_asked = self.rule != FREE or self.listed or self.plies is not None or self.are_even
        return not is_asked and self._is_empty and profile_of(self.start.game).needs_even_openings

    def is_judged(self, number: int) -> bool:
        """Return whether the master has to search for this opening."""
        return self.are_even or (self.are_even_by_default and number >= len(self._book))

    def random_plies(self) -> int:
        if self.plies is not None:
            return self.plies
        return profile_of(self.start.game).random_plies if self._is_empty else 0

    def procedure(self, opening: Position) -> Opening:
        return Opening(
            self.rule, dealt=len(opening.moves) if is_dealt(self.start, self.rule) else 0
        )

    def _under_the_rule(self, number: int, seed: int) -> Position:
        if not is_dealt(self.start, self.rule):
            return self.start
        return _dealt(self.start, book(self.start.game, self.start.rule), number, seed)

    @property
    def _is_empty(self) -> bool:
        return self.start.cells.count(None) == len(self.start.cells)

    @property
    def _book(self) -> list[list[Move]]:
        """A book's openings are even on the usual board and on larger ones, but not on smaller."""
        start = self.start
        if not self.are_even_by_default or start.size < GAMES[start.game].default_size:
            return []
        if start.start_turn is not None:
            return []
        return read_book(GAMES[start.game].book_file("arena", start.rule))


def _dealt(start: Position, lines: list[list[Move]], number: int, seed: int) -> Position:
    """Deal a book's lines in a shuffled order, so that none repeats until all have been used."""
    shuffled = Random(f"{seed}/book").sample(lines, len(lines))
    return deal(start, shuffled[number % len(lines)], Random(f"{seed}/opening/{number}"))


@functools.lru_cache(maxsize=4)
def _random_opening(openings: Openings, number: int, seed: int) -> Position:
    start, plies = openings.start, openings.random_plies()
    random = Random(f"{seed}/opening/{number}")
    is_judged = openings.is_judged(number)
    for _ in range(_ATTEMPTS):
        position = start
        while position.outcome is None and len(position.moves) < len(start.moves) + plies:
            position = position.play(random_opening_move(position, random))
        if position.outcome is None and (not is_judged or _is_even(position)):
            return position
    how = "uneven" if is_judged else "over"
    raise InputError(f"the game is {how} after an opening of {plies} plies")


def _is_even(position: Position) -> bool:
    judge = _judge(position.game)
    judge.new_game(0)
    looks = ((judge.assess(position, Limit(nodes=nodes)), most) for nodes, most in _LOOKS)
    return all(abs(score or 0) <= most for score, most in looks)


@functools.cache
def _judge(game: str) -> Bot:
    if job := job_for("master", game):
        job.run()
    return resolve("master:variety=0").make()


def random_opening_move(position: Position, random: Random) -> Move:
    moves, middle = position.legal_moves(), position.size // 2
    if position.size > 9:
        central = [
            move
            for move in moves
            if max(abs(move.column - middle), abs(move.row - middle)) <= _REACH
        ]
        moves = central or moves
    return random.choice(moves)


def read_openings(path: Path, start: Position) -> Openings:
    """Read an opening from each line: moves, or Gomocup's offsets. `#` starts a comment."""
    listed, lines = [], read_text(path).splitlines()
    if len(lines) > MOST_OPENINGS:
        raise InputError(f"{path} has over {MOST_OPENINGS:,} lines")
    for number, line in enumerate(lines, 1):
        if text := line.partition("#")[0].strip():
            try:
                listed.append(start.play_all(_read_moves(text, start)))
                if listed[-1].outcome is not None:
                    raise InputError("the opening ends the game")
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
    if not listed:
        raise InputError(f"{path} holds no openings")
    return Openings(start, tuple(listed))


def _read_moves(text: str, start: Position) -> list[Move]:
    if not _OFFSETS.fullmatch(text):
        return parse_moves(text)
    try:
        return offsets(text, start)
    except ValueError:
        raise InputError(f"{quote(text)} is not a list of dx,dy pairs") from None
