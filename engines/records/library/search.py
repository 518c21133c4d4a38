"""Finds the games that match a query, a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from engines.games import Move
from engines.records.library.database import Database
from engines.records.library.summary import Shelf, Summary
from engines.records.library.tables import folded, summary_from

_PAGE = 50


@dataclass(frozen=True)
class Query:
    """A game must meet every condition that is given."""

    shelf: Shelf = Shelf.PAST
    game: str | None = None
    rule: str | None = None
    players: tuple[str, ...] = ()
    """One of these played in it. Case does not matter."""
    result: str | None = None
    """A Result for the user, or `unfinished`."""
    text: str = ""
    """Each of these words is in a name, a comment or a label."""
    moves: tuple[Move, ...] = ()
    """The game began with these."""


class Games:
    """The games that match a query, the newest first. Only the pages that are used are read."""

    def __init__(self, database: Database, query: Query) -> None:
        self._database = database
        self._source, self._parameters = _source_of(query)
        self._pages: dict[int, list[Summary]] = {}
        self._count = _tallied(database, query)
        if self._count is None:
            counted = database.rows(f"SELECT count(*) FROM {self._source}", self._parameters)
            self._count = counted[0][0] if counted else 0

    def __len__(self) -> int:
        return self._count or 0

    def __iter__(self) -> Iterator[Summary]:
        return iter(self._read(-1, 0))

    def between(self, start: int, stop: int) -> list[Summary]:
        """Return the games at these indexes. There are fewer if some have been deleted since."""
        first, games = start // _PAGE, []
        for page in range(first, (stop - 1) // _PAGE + 1):
            if page not in self._pages:
                self._pages[page] = self._read(_PAGE, page * _PAGE)
            games += self._pages[page]
        return games[start - first * _PAGE : stop - first * _PAGE]

    def _read(self, limit: int, offset: int) -> list[Summary]:
        rows = self._database.rows(
            f"SELECT summary FROM {self._source} ORDER BY place DESC LIMIT ? OFFSET ?",
            [*self._parameters, limit, offset],
        )
        return [summary_from(text) for (text,) in rows]


def tallies_of(query: Query) -> tuple[str, list[object]]:
    """Return the SQL after FROM for the tallies of a query's shelf, game, players and result."""
    players = list(map(folded, query.players)) or [""]
    conditions = {"shelf = ?": query.shelf, "game = ?": query.game, "result = ?": query.result}
    given = {condition: value for condition, value in conditions.items() if value is not None}
    where = " AND ".join([*given, f"player IN ({_marks(players)})", "count > 0"])
    return f"tallies WHERE {where}", [*given.values(), *players]


def _tallied(database: Database, query: Query) -> int | None:
    """Return the number of matching games, or None if the tallies cannot tell."""
    if query.rule or query.text or query.moves or len(query.players) > 1:
        return None
    source, parameters = tallies_of(query)
    return sum(count for (count,) in database.rows(f"SELECT count FROM {source}", parameters))


def _source_of(query: Query) -> tuple[str, list[object]]:
    """Return the SQL after FROM for a query's listings, and its parameters."""
    table = "listings"
    conditions: list[tuple[str, list[object]]] = [("shelf = ?", [query.shelf])]
    players: list[object] = list(map(folded, query.players))
    if len(players) == 1:
        # CROSS JOIN makes SQLite start from the player's own games, which are already in order.
        table = "appearances CROSS JOIN listings USING (place, shelf)"
        conditions.append(("player = ?", players))
    elif players:
        theirs = f"SELECT place FROM appearances WHERE shelf = ? AND player IN ({_marks(players)})"
        conditions.append((f"place IN ({theirs})", [query.shelf, *players]))
    for column, value in (("game", query.game), ("rule", query.rule), ("result", query.result)):
        if value is not None:
            conditions.append((f"{column} = ?", [value]))
    if query.moves:
        conditions.append(("moves GLOB ?", ["".join(f"{move} " for move in query.moves) + "*"]))
    for word in dict.fromkeys(folded(query.text).split()):
        conditions.append(("(SELECT instr(words, ?) FROM games WHERE id = game_id)", [word]))
    where = " AND ".join(condition for condition, _ in conditions)
    return f"{table} WHERE {where}", [value for _, values in conditions for value in values]


def _marks(values: list[str] | list[object]) -> str:
    return ", ".join("?" for _ in values)
