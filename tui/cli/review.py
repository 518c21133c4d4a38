"""`inarow review`."""

from contextlib import closing
from typing import Any

from engines import Side, make_bot
from engines.analysis.hints import reason_for
from engines.analysis.review import USUAL_LIMIT, GradedMove, Review
from tui.cli import options, records
from tui.cli.output import compile_bots, print_json, print_table, progress_bar
from tui.text import charts, wording

_GRAPH_WIDTH, _GRAPH_HEIGHT = 70, 6


def review(
    source: records.GameFile, search: options.Searching, as_json: options.AsJson = False
) -> None:
    """Grade a game's moves."""
    limit = search.limit or USUAL_LIMIT
    record = source.load()
    study = Review(record)
    with closing(make_bot("master", search.seed or 0)) as master, progress_bar() as progress:
        compile_bots(["master"], record.position.game, progress)
        task = progress.add_task("Reviewing", total=study.progress[1])
        for _ in study.run(lambda position: master.choose(position, limit)):
            progress.advance(task)
    chances = [study.chances(ply, Side.FIRST) or 0.0 for ply in range(len(study.positions))]
    turning_point = study.turning_point
    if as_json:
        moves = list(map(_to_json, study.moves))
        print_json(
            {
                "moves": moves,
                "chances": chances,
                "turning_point": turning_point and turning_point.number,
            }
        )
        return
    marks = record.position.marks
    print(
        f"{wording.game_title(record.position)}: {wording.pairing(record.shown_players)}\n\n"
        f"{marks[0]}'s chances"
    )
    labels = ["100%", *[""] * (_GRAPH_HEIGHT - 2), "0%"]
    for label, line in zip(
        labels, charts.columns(chances, 0, 1, _GRAPH_WIDTH, _GRAPH_HEIGHT), strict=True
    ):
        print(f"{label:>4} │{line}")
    print()
    print_table(
        ("Move", "Side", "Grade", "Chances", "Note"),
        (_row(study, move) for move in study.moves),
        text_columns=5,
    )
    if turning_point is None:
        print("\nNo move gave much away.")
    else:
        headline, detail = wording.verdict_on(
            turning_point, study.positions[turning_point.number - 1]
        )
        print(f"\nThe turning point is move {turning_point.number}: {headline} {detail}")


def _row(study: Review, move: GradedMove) -> tuple[str, ...]:
    position = study.positions[move.number - 1]
    better = (
        f"{move.best.move} {reason_for(position, move.best.move, move.best.win_in) or 'is better'}"
        if move.is_error
        else position.play(move.move).why_lost()
    )
    change = f"{move.before:>4.0%} to {move.after:>4.0%}"
    return f"{move.number:>3} {move.move}", position.marks[move.side], move.grade, change, better


def _to_json(move: GradedMove) -> dict[str, Any]:
    return {
        "number": move.number,
        "move": str(move.move),
        "side": int(move.side),
        "grade": move.grade,
        "before": move.before,
        "after": move.after,
        "best": str(move.best.move),
        "line": list(map(str, move.best.line)),
    }
