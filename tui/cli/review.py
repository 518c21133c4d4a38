"""`inarow review`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from engines import Side
from engines.bots import resolve
from engines.games import format_moves
from engines.records import write_records
from engines.records.formats import format_of, remark_on_losses, write_game
from engines.study import explanation
from engines.study.lines import JUDGE
from engines.study.review import REVIEWER, USUAL_LIMIT, GradedMove, Review
from tui.cli import options, records
from tui.cli.notes import note
from tui.cli.output import compile_bots, print_json, print_table, progress_bar
from tui.text import charts, grades, wording

_GRAPH_WIDTH, _GRAPH_HEIGHT = 70, 6


def review(
    source: records.GameFile,
    search: options.Searching,
    out: Annotated[
        Path | None,
        options.option("--out", "FILE", "Write the game with its review: .sgf or .json."),
    ] = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Grade a game's moves, and explain its mistakes."""
    record = source.load()
    if out is not None:
        # Better refused now than after the search.
        options.refuse_to_replace(out, force)
        write_game(record, format_of(out))
    study = Review(record, is_fresh=bool(search.limit))
    master = resolve(REVIEWER).make(search.seed or 0)
    second_opinion = resolve(JUDGE).make(search.seed or 0)
    with closing(master), closing(second_opinion), progress_bar() as progress:
        compile_bots(["master"], record.position.game, progress)
        task = progress.add_task("Reviewing", total=study.progress[1])
        for _ in study.run(master.choose, second_opinion.choose, search.limit or USUAL_LIMIT):
            progress.advance(task)
    if out is not None:
        options.refuse_to_replace(out, force)
        write_records(out, written := explanation.annotated(study))
        if remark := remark_on_losses(written, format_of(out)):
            note(remark)
    chances = [study.chances(ply, Side.FIRST) or 0.0 for ply in range(len(study.positions))]
    turning_point = study.turning_point
    if as_json:
        moves = [
            _to_json(move)
            | {"proven": proven.win_in if (proven := study.proven(move.number - 1)) else None}
            for move in study.moves
        ]
        print_json(
            {
                "moves": moves,
                "chances": chances,
                "turning_point": turning_point and turning_point.number,
                "accuracy": list(map(study.accuracy, Side)),
            }
        )
        return
    marks = record.position.marks
    print(
        f"{wording.terms(record)}: {wording.pairing(record.shown_players)}\n\n{marks[0]}'s chances"
    )
    labels = ["100%", *[""] * (_GRAPH_HEIGHT - 2), "0%"]
    for label, line in zip(
        labels, charts.columns(chances, 0, 1, _GRAPH_WIDTH, _GRAPH_HEIGHT), strict=True
    ):
        print(f"{label:>4} │{line}")
    print()
    print_table(
        ("Move", "Side", "Grade", "Chances", "Note"),
        (_row(move, explanation.by_the_proof(study, move.number)) for move in study.moves),
        text_columns=5,
    )
    if shares := explanation.accuracies(study):
        print(f"\nAccuracy: {shares}.")
    if record.verdict is not None:
        print(f"\n{wording.result_text(record.position, record.shown_players, record.verdict)}.")
    if summary := explanation.won_by_the_proof(study):
        print(f"\n{summary}")
    elif turning_point is None:
        whose = " of the loser's" if any(move.is_error for move in study.moves) else ""
        print(f"\nNo move{whose} gave much away.")
    else:
        headline, better = (
            explanation.headline(turning_point),
            explanation.better_move(turning_point),
        )
        print(f"\nThe turning point is move {turning_point.number}: {headline} {better}.")


def _fault_text(move: GradedMove) -> str:
    fault = explanation.fault_of(move)
    return fault.text if fault else ""


def _row(move: GradedMove, by_the_proof: str) -> tuple[str, ...]:
    said = by_the_proof or move.position.play(move.move).why_lost()
    if move.has_fault:
        line = format_moves(explanation.punishment(move))
        parts = _fault_text(move), explanation.better_move(move)
        said = "; ".join(filter(None, [*parts, line and f"best play after {move.move}: {line}"]))
    change = f"{move.best.chances:>4.0%} to {move.played.chances:>4.0%}"
    return (
        f"{move.number:>3} {move.move}",
        move.position.marks[move.side],
        grades.name_of(move),
        change,
        said,
    )


def _to_json(move: GradedMove) -> dict[str, Any]:
    return {
        "number": move.number,
        "move": str(move.move),
        "side": int(move.side),
        "grade": move.grade,
        "before": move.best.chances,
        "after": move.played.chances,
        "best": str(move.best.move),
        "line": list(map(str, move.best.line)),
        "missed": move.missed,
        "explanation": _fault_text(move),
        "punishment": list(map(str, explanation.punishment(move))),
    }
