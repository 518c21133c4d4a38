"""What the board shows at a step of a search."""

from engines import Move, Position
from engines.search.values import moves_in
from engines.study.tracing.trace import Node, Trace
from engines.textbook.events import BackedUp, Credited, PlayedOut, Selected
from engines.textbook.values import plies_to_win
from tui.text.tracing import values
from tui.widgets.boards.board import Label

_SKIPPED = Label(("cut", "×"), "bad")


def scene(trace: Trace, step: int) -> tuple[Position, dict[Move, Label]]:
    """Return a position, and on it what is known of each move."""
    event = trace.steps[step]
    match event:
        case PlayedOut(_, end):
            return end, {}
        case Credited():
            node = trace.root
        case BackedUp() | Selected():
            node = trace.node(event.path[:-1])
        case _:
            node = trace.node(event.path)
    labels = _visits(node, step) if trace.algorithm == "mcts" else _values(node, step)
    if isinstance(event, Selected):
        labels = {
            move: label._replace(tone="good" if move == event.path[-1] else "even")
            for move, label in labels.items()
        }
    return trace.position.play_all(node.path), labels


def _visits(node: Node, step: int) -> dict[Move, Label]:
    visits = {child.path[-1]: child.at(step).nodes for child in node.children_at(step)}
    most = max([1, *visits.values()])
    # The counts are of one width, so that either all fit or all show in ninths of the most.
    return {
        move: Label(
            (
                str(count).rjust(len(str(most))),
                str(count if most < 10 else round(9 * count / most)),
            ),
            "good" if count == most > 1 else "even",
        )
        for move, count in visits.items()
    }


def _values(node: Node, step: int) -> dict[Move, Label]:
    state = node.at(step)
    labels = dict.fromkeys(state.skipped, _SKIPPED)
    for child in node.children_at(step):
        if (relation := child.relation_at(step)) and (worth := child.at(step).value) is not None:
            sign = values.SIGNS[relation].strip("=")
            texts = _ever_shorter(worth)
            bounded = (f"{sign}{text}" for text in texts[:-1])
            tone = "good" if child is state.best else "even"
            labels[child.path[-1]] = Label((*bounded, *texts[-2:]), tone)
    return labels


def _ever_shorter(worth: float) -> tuple[str, ...]:
    if (plies := plies_to_win(worth)) is not None:
        letter = "W" if plies > 0 else "L"
        return values.value(worth), f"{letter}{moves_in(plies)}", letter
    if worth == 0:
        return "0", "0"
    hundredths = max(-99, min(99, round(100 * worth)))
    return values.value(worth), f"{worth:+.2f}", f"{hundredths:+03}", "+" if worth > 0 else "-"
