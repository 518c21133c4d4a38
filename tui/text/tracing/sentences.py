"""One sentence on each step of a search."""

from engines.study.tracing.trace import Node, Trace
from engines.textbook.evaluation import evaluation_of, lead
from engines.textbook.events import (
    BackedUp,
    Credited,
    CutOff,
    Entered,
    Expanded,
    PlayedOut,
    Selected,
    Valued,
)
from tui.text.tracing.values import in_prose, last_mover, marks, mover, some_moves, value
from tui.text.wording import plural

_RELATIONS = {"<=": "at most ", ">=": "at least ", "=": ""}


def sentence(trace: Trace, step: int) -> str:
    event = trace.steps[step]
    node = trace.node(event.path)
    match event:
        case Entered(()):
            return _opening(trace)
        case Entered():
            return _entering(trace, node)
        case Valued(()):
            return conclusion(trace)
        case Valued():
            return _leaf(trace, node, step)
        case BackedUp():
            return _backing_up(trace, node, step)
        case CutOff():
            return _cutting_off(trace, node, step)
        case Selected(_, (bound, *_)):
            return (
                f"Selection: {last_mover(trace, node)} follows {bound.move}, whose mean "
                f"{bound.mean:+.2f} and bonus {bound.bonus:.2f} for "
                f"{plural(bound.visits, 'visit')} make the highest sum."
            )
        case Expanded(path, untried):
            return (
                f"Expansion: {last_mover(trace, node)} has never tried {path[-1]} here, so it "
                f"joins the tree" + (f", with {untried} still untried." if untried else ".")
            )
        case PlayedOut(path, end):
            assert end.outcome is not None
            winner = end.outcome.winner
            ending = "a draw" if winner is None else f"a win for {end.marks[winner]}"
            if length := len(end.moves) - len(trace.position.moves) - len(path):
                return f"Playout: after {plural(length, 'random move')}, the game is {ending}."
            return f"Playout: none is needed, since this is already {ending}."
        case Credited(path, totals):
            visits, reward = totals[0]
            return (
                f"Back-up: each move on the path gains a visit, and +1 if its side won or -1 if it "
                f"lost, so {path[0]} has {reward:+} from {plural(visits, 'visit')}."
            )
    raise AssertionError(event)


def conclusion(trace: Trace) -> str:
    result, (ours, _) = trace.result, marks(trace)
    if result is None:
        return f"The search was stopped after {plural(trace.nodes, 'position')}."
    if trace.algorithm == "mcts":
        visits = f"{result.candidates[0].nodes:,} of {plural(result.nodes, 'simulation')}"
        return f"{ours} plays {result.move}, the most visited move, with {visits}."
    found = f"{ours} plays {result.move} ({value(trace.root.states[-1].value)})"
    if trace.algorithm == "neural":
        return f"{found}, the move that the network values most, without looking at any reply."
    cutoffs = sum(candidate.cutoffs for candidate in result.candidates)
    pruning = "" if trace.algorithm == "minimax" else f" and {plural(cutoffs, 'cut-off')}"
    return f"{found}, after {plural(result.nodes, 'position')}{pruning}."


def standing(trace: Trace, step: int) -> str:
    """Say where the visits of MCTS have gathered."""
    best = max(trace.root.children_at(step), key=lambda child: child.at(step).nodes)
    state, total = best.at(step), trace.root.at(step).nodes
    return (
        f"After {plural(total, 'simulation')}, {best.path[-1]} leads with "
        f"{state.nodes / total:.0%} of the visits and a mean of {state.value:+.2f}."
    )


def comparison(trace: Trace, order: str, usual_nodes: int) -> str:
    return (
        f"Trying moves {order} takes {plural(trace.nodes, 'position')} to find the same value "
        f"that takes {usual_nodes:,} in reading order."
    )


def _opening(trace: Trace) -> str:
    ours, theirs = marks(trace)
    if trace.algorithm == "neural":
        return f"The network will guess what the position after each move is worth to {ours}."
    is_whole = trace.depth == trace.position.cells.count(None)
    reach = (
        "to the end of the game"
        if is_whole
        else f"{trace.depth} {'ply' if trace.depth == 1 else 'plies'} ahead"
    )
    return (
        f"Looking {reach}, {ours} picks the highest value (max) and {theirs} the lowest (min). "
        f"{narrowing(trace)}"
    ).strip()


def narrowing(trace: Trace) -> str:
    """Say that the search leaves legal moves out from the start, if it does."""
    position = trace.position
    tried, legal = len(evaluation_of(position.game).moves(position)), len(position.legal_moves())
    return f"It tries only likely moves: here, {tried} of {legal}." if tried < legal else ""


def _entering(trace: Trace, node: Node) -> str:
    parent = trace.node(node.path[:-1])
    before = parent.at(node.states[0].step)
    trying = f"{mover(trace, parent)} tries {node.path[-1]}"
    if before.best is None:
        return f"{trying} first."
    worth = value(before.value) + ("" if parent.is_maximising else f" for {marks(trace)[0]}")
    return f"{trying}, to see if it beats {before.best.path[-1]} ({worth})."


def _leaf(trace: Trace, node: Node, step: int) -> str:
    position, worth = trace.position.play_all(node.path), value(node.at(step).value)
    ours, _ = marks(trace)
    if (outcome := position.outcome) is not None:
        if outcome.winner is None:
            return f"The game is drawn ({outcome.reason}), which is worth 0."
        winner = position.marks[outcome.winner]
        return f"{winner} has won ({outcome.reason}): from the top, a {worth} for {ours}."
    if trace.algorithm != "cutoff":
        return "This is the horizon, and without an evaluation an unfinished game counts as 0."
    if node.terms is None:
        return f"This is the horizon, where the evaluation gives {worth} for {ours}."
    points = lead(node.terms) * (1 if node.is_maximising else -1)
    return (
        f"This is the horizon, where the evaluation's terms come to {points:+,} for {ours}, "
        f"which scores {worth}."
    )


def _backing_up(trace: Trace, node: Node, step: int) -> str:
    parent, state = trace.node(node.path[:-1]), node.at(step)
    best, side = parent.at(step).best, mover(trace, parent)
    assert best is not None
    worth = f"{_RELATIONS[node.relation_at(step)]}{in_prose(state.value)}"
    found = f"{node.path[-1]} backs up {worth}"
    if trace.algorithm == "neural":
        found = f"The network values {node.path[-1]} at {worth}"
    elif state.nodes > 1 and not node.children:
        found += f" from {state.nodes:,} positions that are folded away"
    if best is not node:
        return f"{found}, no better for {side} than {best.path[-1]} ({value(best.at(step).value)})."
    now, before = parent.at(step), parent.at(step - 1)
    if now.alpha != before.alpha:
        return f"{found}, the best so far for {side}, so alpha rises to {in_prose(now.alpha)}."
    if now.beta != before.beta:
        return f"{found}, the best so far for {side}, so beta falls to {in_prose(now.beta)}."
    return f"{found}, the best so far for {side}."


def _cutting_off(trace: Trace, node: Node, step: int) -> str:
    state, entry = node.at(step), node.states[0]
    ours, theirs = marks(trace)
    assert state.best is not None
    move, worth = state.best.path[-1], in_prose(state.value)
    if node.is_maximising:
        reason = f"{move} gives {ours} {worth}, but {theirs} can already hold {ours} to "
        reason += f"{in_prose(entry.beta)} elsewhere (beta)"
    else:
        reason = f"{move} holds {ours} to {worth}, but {ours} is already sure of "
        reason += f"{in_prose(entry.alpha)} elsewhere (alpha)"
    verb = "is" if len(state.skipped) == 1 else "are"
    return f"Cut-off: {reason}, so {some_moves(state.skipped, 3)} {verb} never tried."
