"""For one position: the moves that were played there, how they went, and what the books say."""

from dataclasses import dataclass, field, replace

from engines.games import PASS, Move, Position, Side, history
from engines.games.game import NamedOpening
from engines.games.named_openings import opening_reached
from engines.records import HUMAN
from engines.records.library import Library, Query, Shelf, Summary
from engines.records.library.collections.columns import Ending
from engines.records.library.collections.search import ImportedGames
from engines.records.library.position_index import decoded
from engines.records.library.position_keys import hasher_for, position_key
from engines.records.library.query import day_number
from engines.records.record import is_counted
from engines.study.explorer.own_books import own_book_moves, own_comment

MOST_GAMES_LISTED = 30


@dataclass(frozen=True)
class Scope:
    """It says which games are drawn on. By default that is the user's own, and every collection."""

    collection: str | None = None
    player: str | None = None
    own_side: Side | None = None
    """With this, only the user's own games as that side count."""
    own_name: str = ""
    """The user has this name in games against a friend."""

    def has(self, game: Summary) -> bool:
        """Return whether one of the user's past games is theirs, as the side that is asked for."""
        side = self.own_side
        if side is None:
            return True
        if game.opponent is not None:
            return game.players[side] == HUMAN and is_counted(game.helps)
        return bool(self.own_name) and game.names[side].casefold() == self.own_name.casefold()


@dataclass
class Tally:
    """A game without a result counts among the games, and in none of the other three."""

    games: int = 0
    first: int = 0
    draws: int = 0
    second: int = 0

    def add(self, ending: Ending, count: int = 1) -> None:
        self.games += count
        self.first += count if ending is Ending.FIRST else 0
        self.draws += count if ending is Ending.DRAW else 0
        self.second += count if ending is Ending.SECOND else 0

    @property
    def decided(self) -> int:
        return self.first + self.draws + self.second

    def points(self, side: Side) -> float:
        return (self.first, self.second)[side] + self.draws / 2


@dataclass
class ExploredMove:
    move: Move
    twins: list[Move]
    """On a symmetrical board these are the same move. They include `move`."""
    tally: Tally = field(default_factory=Tally)
    is_in_a_library: bool = False
    labels: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


@dataclass
class Explored:
    position: Position
    opening: NamedOpening | None
    tally: Tally = field(default_factory=Tally)
    moves: list[ExploredMove] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    games: list[tuple[Shelf, Summary]] = field(default_factory=list)
    """These are the latest few of the games that reached the position."""


def explore(library: Library, position: Position, scope: Scope) -> Explored:
    finder = _Finder(position)
    query = Query(Shelf.PAST, position.game, position.rule, position=position)
    if scope.collection is None:
        finder.add_own_games(library, _by_player(library, query, scope), scope)
    if scope.own_side is None:
        imported = replace(query, shelf=Shelf.IMPORTED, collection=scope.collection)
        finder.add_imported_games(
            ImportedGames(library.collections, _by_player(library, imported, scope))
        )
        if scope.player is None:
            finder.add_libraries(library, scope.collection)
    finder.add_own_books(lists_moves=scope == Scope(own_name=scope.own_name))
    return finder.result()


def library_moves(library: Library, position: Position, collection: str) -> Explored:
    """Return only what a collection's opening libraries have for a position."""
    finder = _Finder(position)
    finder.add_libraries(library, collection)
    return finder.result()


def turned_like(game: Position, position: Position) -> tuple[int, dict[Move, Move]] | None:
    """Return the ply at which a game reached a position, and what turns its board the same way."""
    hasher, key = hasher_for(position.game, position.size), position_key(position)
    for ply, reached in enumerate(history(game)):
        if (own := position_key(reached)).value == key.value:
            lane = next((lane for lane in own.lanes if lane in key.lanes), own.lanes[0])
            moves = hasher.symmetries[0]
            return ply, {move: hasher.as_seen_from(key, lane, move)[0] for move in moves}
    return None


def ending_of(game: Summary) -> Ending:
    if game.outcome is None:
        return Ending.OPEN
    return Ending.DRAW if game.outcome.winner is None else Ending(game.outcome.winner)


def _by_player(library: Library, query: Query, scope: Scope) -> Query:
    if scope.player is None:
        return query
    return replace(query, players=library.players_named(query.shelf, scope.player))


class _Finder:
    def __init__(self, position: Position) -> None:
        self._hasher, self._key = hasher_for(position.game, position.size), position_key(position)
        opening = None
        if position.start_board is None:
            opening = opening_reached(position.game, position.size, position.moves)
        self._found = Explored(position, opening)
        self._moves: dict[Move, ExploredMove] = {}
        """Each is under the least of its twins."""

    def add_own_games(self, library: Library, query: Query, scope: Scope) -> None:
        entries = library.own_positions.at(Shelf.PAST, self._found.position)
        codes = dict(
            zip(entries["game"].tolist()[::-1], entries["code"].tolist()[::-1], strict=True)
        )
        games = [game for game in library.find(query) if scope.has(game) and game.id in codes]
        for game in games:
            self._count(codes[game.id], ending_of(game), 1)
        self._found.games += [(Shelf.PAST, game) for game in games[:MOST_GAMES_LISTED]]

    def add_imported_games(self, games: ImportedGames) -> None:
        for (code, ending), count in games.played_next(self._found.position).most_common():
            if ending < Ending.BOOK:
                self._count(code, ending, count)
        self._found.games += [
            (Shelf.IMPORTED, one) for one in games.latest_played(MOST_GAMES_LISTED)
        ]

    def add_libraries(self, library: Library, collection: str | None) -> None:
        """A library's lines hold under any rule in which they can be played."""
        position = self._found.position
        query = Query(Shelf.IMPORTED, position.game, collection=collection)
        books = ImportedGames(library.collections, query, only_with_books=True)
        for code, ending in books.played_next(position):
            if ending is Ending.BOOK and (explored := self._with_code(code)):
                explored.is_in_a_library = True
        for code, label, comment in books.notes_on(position):
            if explored := self._with_code(code):
                _add_notes(explored, label, comment)
            elif comment not in self._found.comments:
                self._found.comments.append(comment)

    def add_own_books(self, *, lists_moves: bool) -> None:
        """Unless it `lists_moves`, it only adds its notes to the moves that are there."""
        self._found.comments += filter(None, [own_comment(self._found.position)])
        for twins, label, comment in own_book_moves(self._found.position):
            if lists_moves or min(twins) in self._moves:
                _add_notes(self._with_twins(twins), label, comment)

    def result(self) -> Explored:
        found = self._found
        playable = {*found.position.legal_moves(), *([PASS] if found.position.allows_pass else [])}
        moves = (one for one in self._moves.values() if one.move in playable)
        found.moves = sorted(moves, key=_rank)
        found.games.sort(key=lambda pair: -day_number(pair[1].date))
        del found.games[MOST_GAMES_LISTED:]
        return found

    def _count(self, code: int, ending: Ending, count: int) -> None:
        self._found.tally.add(ending, count)
        if explored := self._with_code(code):
            explored.tally.add(ending, count)

    def _with_code(self, code: int) -> ExploredMove | None:
        move, lane = decoded(code)
        return (
            None
            if move is None
            else self._with_twins(self._hasher.as_seen_from(self._key, lane, move))
        )

    def _with_twins(self, twins: list[Move]) -> ExploredMove:
        return self._moves.setdefault(min(twins), ExploredMove(twins[0], twins))


def _rank(move: ExploredMove) -> tuple[int, bool, str]:
    """The most played come first. A library ranks its moves by their labels, such as a, b and c."""
    label = "".join(move.labels[:1]) if move.is_in_a_library else ""
    return -move.tally.games, not label, label.casefold()


def _add_notes(explored: ExploredMove, label: str, comment: str) -> None:
    for notes, text in ((explored.labels, label), (explored.comments, comment)):
        if text and text not in notes:
            notes.append(text)
