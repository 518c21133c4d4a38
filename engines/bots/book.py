"""Opening books: trees of positions that a master searched in advance, far more deeply."""

import functools
from collections.abc import Iterator
from random import Random

from engines.games import GAMES, Move, Position, format_moves, parse_moves
from engines.games.grid import symmetries
from engines.games.notation import parse_move
from engines.search import Candidate, SearchResult

Moves = tuple[Move, ...]
Book = dict[Moves, dict[Move, float]]
"""It maps the moves from the empty board to the best replies, with their scores.

Of lines that mirror each other it holds one.
"""


def format_book(book: Book) -> Iterator[str]:
    """Yield a line for each position, as in `e5 d4: a1 +0.125 c3 +0.118`."""
    for moves in sorted(book):
        replies = (f"{move} {book[moves][move]:+.3f}" for move in _ranked(book[moves]))
        yield f"{format_moves(moves)}: {' '.join(replies)}"


def parse_book(text: str) -> Book:
    book = {}
    for line in text.splitlines():
        moves, _, replies = line.partition(":")
        words = replies.split()
        book[tuple(parse_moves(moves))] = dict(
            zip(map(parse_move, words[::2]), map(float, words[1::2]), strict=True)
        )
    return book


@functools.cache
def shipped_book(game: str, rule: str | None) -> Book:
    path = GAMES[game].book_file("master", rule)
    return parse_book(path.read_text()) if path.exists() else {}


def sound_moves(replies: dict[Move, float], margin: float) -> list[Move]:
    return [move for move, score in replies.items() if score >= max(replies.values()) - margin]


def consult(book: Book, position: Position, margin: float, random: Random) -> SearchResult | None:
    """Return any of the book's moves that scores within the margin of its best, if it has any."""
    if position.start_board is not None or position.size != GAMES[position.game].default_size:
        return None
    turnings = symmetries(position.size)
    for turning in random.sample(turnings, len(turnings)):
        moves = tuple(turning[move] for move in position.moves)
        if replies := book.get(moves):
            back = {image: move for move, image in turning.items()}
            choice = random.choice(sound_moves(replies, margin))
            line = tuple(back[move] for move in _line(book, moves, choice))
            return SearchResult(
                line[0],
                line,
                score=max(replies.values()),
                candidates=(Candidate(line[0], replies[choice], line=line),),
                is_from_book=True,
            )
    return None


def _ranked(replies: dict[Move, float]) -> list[Move]:
    return sorted(replies, key=lambda move: -replies[move])


def _line(book: Book, moves: Moves, first: Move) -> Moves:
    line: Moves = (first,)
    while replies := book.get(moves + line):
        line += (_ranked(replies)[0],)
    return line
