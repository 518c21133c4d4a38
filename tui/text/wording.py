"""How games, players, numbers and results are put into words, for the app and the commands."""

import math

from engines import InputError, Outcome, Position, SearchResult, Side
from engines.bots.naming import full_name, short_name
from engines.errors import printable
from engines.games import GAMES
from engines.games.opening import FREE
from engines.games.steps import DECLARATIONS, Choice, Step
from engines.records import HUMAN, GameRecord
from engines.records.library import LibraryError
from engines.records.record import UNKNOWN
from engines.search.values import moves_in


def sentence(text: str) -> str:
    """Return an error message as a sentence. A move that opens it keeps its small letter."""
    opens_with_move = text[1:2].isdigit()
    return f"{text if opens_with_move else text[:1].upper() + text[1:]}."


def failure(error: Exception) -> str:
    """Our own errors explain themselves; any other needs its type too."""
    return printable(
        str(error)
        if isinstance(error, InputError | LibraryError)
        else f"{type(error).__name__}: {error}"
    )


def game_title(position: Position) -> str:
    game = GAMES[position.game]
    size = f" {position.size}×{position.size}" if len(game.sizes) > 1 else ""
    return f"{game.title}{size}" + (f" · {position.rule}" if position.rule else "")


def short_title(game: str) -> str:
    """Return a game's title in one word. A stored game's own package may have been removed."""
    return GAMES[game].title.split()[0] if game in GAMES else game


def player_name(players: tuple[str, str], side: Side) -> str:
    """A bot's options are shown only where nothing else tells the two players apart."""
    if players[side] != HUMAN:
        own, other = short_name(players[side]), short_name(players[side.opponent])
        return full_name(players[side]) if own == other and players[0] != players[1] else own
    return "Human" if players[side.opponent] == HUMAN else "You"


def pairing(players: tuple[str, str]) -> str:
    return " v ".join(player_name(players, side) for side in Side)


def short_pairing(players: tuple[str, str], width: int) -> str:
    """Where both names do not fit, each keeps its last word, and then its share of the room."""
    names = [player_name(players, side) for side in Side]
    room = width - len(" v ")
    if sum(map(len, names)) > room:
        names = [name.rpartition(" ")[2] for name in names]
    shares = (max(room // 2, room - len(other)) for other in reversed(names))
    pairs = zip(names, shares, strict=True)
    return " v ".join(name if len(name) <= most else f"{name[: most - 1]}…" for name, most in pairs)


def result_text(position: Position, players: tuple[str, str], outcome: Outcome) -> str:
    if outcome.winner is None:
        return f"Draw: {outcome.reason}"
    name, mark = player_name(players, outcome.winner), position.marks[outcome.winner]
    subject = {"You": "You win", "Human": f"{mark} wins", UNKNOWN: f"{mark} wins"}.get(
        name, f"{name} ({mark}) wins"
    )
    return f"{subject}: {outcome.reason}"


def score(outcome: Outcome) -> str:
    return "draw" if outcome.winner is None else ("1-0", "0-1")[outcome.winner]


def decision(name: str, choice: Choice, step: Step, position: Position) -> str:
    """Return a choice that has been made."""
    if choice in DECLARATIONS:
        return f"{name} asked for {step.label(choice, position.marks)}."
    deed = {
        Choice.KEEP: f"kept {position.marks[step.side]}",
        Choice.SWAP: f"swapped to {position.marks[step.side.opponent]}",
        Choice.ADD_TWO: "chose to add two stones",
        Choice.OFFER_TEN: "chose to offer ten fifth stones",
    }[choice]
    return f"{name} {deed}."


def clock(seconds: float) -> str:
    """Write a clock's time, with tenths when they matter.

    It shows zero only once the time is up.
    """
    if seconds < 9.9:
        return f"0:{math.ceil(seconds * 10) / 10:04.1f}"
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def terms(record: GameRecord) -> str:
    rule = record.opening.rule
    parts = game_title(record.position), None if rule == FREE else rule, record.opening_name
    return " · ".join(filter(None, parts))


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def count(number: float) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= 10 * size:
            return f"{number / size:.0f}{suffix}"
        if number >= size > 1e3:
            return f"{number / size:.1f}{suffix}"
    return f"{number:,.0f}"


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.0f} ms" if seconds >= 0.01 else f"{seconds * 1000:.1f} ms"


def value(score: float | None, win_in: int | None) -> str:
    """A proven result is counted in the winner's moves, as players do, rather than in plies."""
    if win_in is not None:
        return f"{'win' if win_in > 0 else 'loss'} in {moves_in(win_in)}"
    return "no opinion" if score is None else f"{round(score, 2) + 0:+.2f}"


def depth(result: SearchResult) -> str:
    if result.is_from_book:
        return "book" if result.win_in is None else "proof"
    return str(result.depth)


def search_summary(result: SearchResult) -> str:
    if result.is_from_book:
        source = "the opening book" if result.win_in is None else "the proof"
        return f"{value(result.score, result.win_in)}, from {source}"
    return (
        f"{value(result.score, result.win_in)}, depth {result.depth}, "
        f"{plural(result.nodes, 'node')}, {duration(result.seconds)}"
    )
