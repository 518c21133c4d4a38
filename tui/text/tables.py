"""Tables that both the app and the commands show, as rows of plain text."""

import math
from collections.abc import Sequence

from engines import Candidate
from engines.arena.rating import Tally
from engines.arena.standings import Standings
from engines.study.compare import Verdict
from tui.text import wording

Table = tuple[Sequence[str], list[Sequence[str]]]
"""It holds the headings and the rows."""


def is_text_column(headings: Sequence[str], index: int, text_columns: int = 1) -> bool:
    """Text comes first, and bars have no heading. The rest are figures, set to the right."""
    return index < text_columns or not headings[index]


def as_text(table: Table) -> str:
    headings, rows = table
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    return "\n".join(
        "  ".join(
            (cell.ljust if is_text_column(headings, index) else cell.rjust)(widths[index])
            for index, cell in enumerate(row)
        )
        for row in (headings, *rows)
    )


def bar(amount: float, most: float, width: int) -> str:
    """Draw a bar to scale, except that anything above nothing is visible."""
    halves = math.ceil(2 * width * amount / most) if most > 0 else 0
    return ("━" * (halves // 2) + "╸" * (halves % 2)).ljust(width)


def comparison(verdicts: Sequence[Verdict], bar_width: int) -> Table:
    results = [verdict.result for verdict in verdicts]
    most_nodes = max((result.nodes for result in results), default=0)
    longest = max((result.seconds for result in results), default=0)
    return ("Bot", "Move", "Value", "Depth", "Nodes", "", "Time", ""), [
        (
            verdict.bot,
            str(result.move),
            wording.value(result.score, result.win_in),
            wording.depth(result),
            f"{result.nodes:,}",
            bar(result.nodes, most_nodes, bar_width),
            wording.duration(result.seconds),
            bar(result.seconds, longest, bar_width),
        )
        for verdict, result in zip(verdicts, results, strict=True)
    ]


def pruning_saving(verdicts: Sequence[Verdict]) -> str:
    full, pruned = (verdict.result for verdict in verdicts[:2])
    saved = math.floor((1 - pruned.nodes / full.nodes) * 1000) / 10
    lines = [f"At depth {full.depth}, pruning skips {saved}% of minimax's nodes."]
    if full.depth == 1:
        lines = [
            "At depth 1 there is nothing to prune: a cut-off skips replies, and none is tried."
        ]
    if verdicts[0].reach is not None:
        reaches = (f"{one.bot} {one.reach}" for one in verdicts if one.reach is not None)
        lines.append("The tree searches are compared at the depth that minimax reaches.")
        lines.append(f"Depth reached within the limit: {', '.join(reaches)}.")
    return "\n".join(lines)


def pruning_by_move(verdicts: Sequence[Verdict], bar_width: int) -> Table:
    """Return minimax's root moves beside alpha-beta's, for the last depth searched."""
    full, pruned = (verdict.result.candidates for verdict in verdicts[:2])
    twins = {candidate.move: candidate for candidate in pruned}
    most = max(candidate.nodes for candidate in full)

    def value(candidate: Candidate) -> str:
        return ("" if candidate.exact else "≤ ") + wording.value(candidate.score, candidate.win_in)

    return ("Move", "Minimax", "Nodes", "Alpha-beta", "Nodes", "Cut-offs", ""), [
        (
            str(one.move),
            value(one),
            f"{one.nodes:,}",
            value(twins[one.move]),
            f"{twins[one.move].nodes:,}",
            f"{twins[one.move].cutoffs:,}",
            bar(twins[one.move].nodes, most, bar_width),
        )
        for one in full
    ]


def elo(rating: float, interval: tuple[float | None, float | None]) -> str:
    low, high = (
        f"{end:+.0f}" if end is not None else f"{sign}inf"
        for end, sign in zip(interval, "-+", strict=True)
    )
    return f"{round(rating):+} ({low} to {high})"


def standings(results: Standings) -> Table:
    return ("Bot", "Wins", "Draws", "Losses", "Score", "Elo (95%)"), [
        (
            row.name,
            *map(str, row.tally.to_json().values()),
            f"{row.tally.score:.1%}",
            elo(row.elo, row.elo_interval),
        )
        for row in results.ranking()
    ]


def efforts(results: Standings) -> Table:
    return ("Bot", "A move", "Slowest", "Overruns", "Start-up", "Nodes", "Forfeits"), [
        (
            row.name,
            wording.duration(row.effort.seconds / max(1, row.effort.moves)),
            wording.duration(row.effort.slowest_move),
            str(row.effort.overruns),
            wording.duration(row.effort.slowest_start),
            wording.count(row.effort.nodes / max(1, row.effort.moves)),
            str(row.forfeits),
        )
        for row in results.ranking()
    ]


def cross_table(results: Standings) -> Table:
    """Return each row's score against each column, with the columns numbered as the rows are."""
    ranking = results.ranking()

    def cell(tally: Tally) -> str:
        return f"{tally.score:.0%}" if tally.games else "-"

    return ("Bot", *map(str, range(1, len(ranking) + 1))), [
        (
            f"{place} {row.name}",
            *(cell(results.table[row.entrant][other.entrant]) for other in ranking),
        )
        for place, row in enumerate(ranking, 1)
    ]
