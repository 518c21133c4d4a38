"""What inarow itself knows of a position: its masters' books, and the openings with names."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from engines.bots.book import shipped_book
from engines.bots.profile import look_up_proof, profile_of
from engines.bots.proofs import in_words
from engines.games import GAMES, Move, Position, new_game
from engines.games.named_openings import moves_of
from engines.play.dealing import centred, read_book
from engines.records.library.position_keys import hasher_for, key_of, position_key
from engines.search.values import moves_in
from engines.study.chances import winning_chances

_EVEN = "even", "The master found this position even."
_EVEN_LINE = "even line", "The master found an even game down this line."


class BookMove(NamedTuple):
    moves: list[Move]
    """It has the move, and then its twins on a symmetrical board."""
    label: str = ""
    comment: str = ""


class _Stored(NamedTuple):
    lane: int
    move: Move
    label: str
    comment: str


def own_book_moves(position: Position) -> Iterator[BookMove]:
    hasher, key = hasher_for(position.game, position.size), position_key(position)
    if solve := profile_of(position.game).solve:
        solved = solve(position) if position.outcome is None else []
        for one in sorted(solved, key=lambda one: (-(one.score or 0), one.win_in or 0)):
            twins = hasher.as_seen_from(key, key.lanes[0], one.move)
            yield BookMove(twins, _exact_result(one.win_in), "This is the result of best play.")
    if (proven := look_up_proof(position)) and proven.moves:
        twins = hasher.as_seen_from(key, key.lanes[0], proven.moves[0])
        yield BookMove(twins, _exact_result(proven.win_in), "This is the move of the proof.")
    for lane, move, label, comment in _index(position.game, position.size, position.rule).get(
        key.value, ()
    ):
        twins = hasher.as_seen_from(key, lane, move)
        # Such a line is even only because the winner errs in it, which would mislead here.
        is_won = proven is not None and (proven.win_in < 0 or proven.moves[0] in twins)
        if not (is_won and (label, comment) in (_EVEN, _EVEN_LINE)):
            yield BookMove(twins, label, comment)


def own_comment(position: Position) -> str:
    proven = look_up_proof(position)
    return f"{in_words(proven, position)}, without an opening rule." if proven else ""


def _exact_result(plies: int | None) -> str:
    return "draw" if plies is None else f"{'win' if plies > 0 else 'loss'} in {moves_in(plies)}"


@functools.cache
def _index(game: str, size: int, rule: str | None) -> dict[int, list[_Stored]]:
    start, hasher = new_game(game, size=size, rule=rule), hasher_for(game, size)
    index: dict[int, list[_Stored]] = {}

    def add(before: list[Move], notes: list[tuple[Move, str, str]]) -> None:
        if all(map(start.is_on_board, [*before, *(note[0] for note in notes)])):
            key = key_of(hasher.packed(start.play_while_legal(before)))
            index.setdefault(key.value, []).extend(_Stored(key.lanes[0], *note) for note in notes)

    def add_line(moves: list[Move], label: str, comment: str, on_the_way: tuple[str, str]) -> None:
        for ply, move in enumerate(moves):
            add(
                moves[:ply],
                [(move, label, comment) if ply + 1 == len(moves) else (move, *on_the_way)],
            )

    named = GAMES[game].named_openings if size % 2 else ()
    for opening in named:
        verdict = f"{opening.verdict}, by tradition." if opening.rule == rule else ""
        moves, family = moves_of(opening, game, size), opening.moves.split()[:-1]
        kin = [one.name.split()[0] for one in named if one.moves.split()[:-1] == family]
        add_line(moves, opening.name, verdict, ("", ""))
        add(
            moves[:-2], [(moves[-2], f"{kin[0]} to {kin[-1]}", "It leads to these named openings.")]
        )
    for line, replies in (
        shipped_book(game, rule).items() if size == GAMES[game].default_size else ()
    ):
        ranked = sorted(replies, key=lambda move: -replies[move])
        labels = (f"book {winning_chances(game, replies[move]):.0%}" for move in ranked)
        about = "The master's book gives the mover these winning chances."
        add(list(line), [(move, label, about) for move, label in zip(ranked, labels, strict=True)])
    for kind in ("balanced", "arena"):
        if (path := GAMES[game].book_file(kind, rule)).exists():
            for moves in read_book(path):
                add_line(centred(moves, start), *_EVEN, _EVEN_LINE)
    return index
