"""Has a bot do its task. It knows how to move; for an opening's steps we ask for its opinions."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from engines.bots import Bot
from engines.errors import NoAnswerError
from engines.games import Move, Position
from engines.games.steps import DECLARATIONS, Action, Choice
from engines.play.snapshot import Task
from engines.search import Limit, ProgressCallback, SearchResult, StopSignal

_GLANCES, _GLANCE_NODES = 20, 8000
_LOOKS, _LOOK_NODES = 4, 60_000
"""Many stones get a glance, and the best few of them a longer look."""
_MOST_BATCHES, _EVEN_ENOUGH = 4, 0.1
"""The hunt for an even stone goes on until one scores this near to zero."""
_CONFIRMED, _CONFIRMING_NODES = 2, 180_000
"""The evenest of many looks is often just the luckiest, so it must hold in a longer search too."""
_CHOICE_NODES = 400_000
_NEAR, _SPREAD = 2, 5
"""A stone goes this far from the others: near if it should be strong, farther if it may be even."""


@dataclass(frozen=True)
class Answer:
    action: Action
    search: SearchResult | None = None
    """Only an ordinary move has one."""
    is_random: bool = False
    """It says whether it was drawn by lot, since the bot gave no opinion."""


def answer(
    bot: Bot,
    task: Task,
    limit: Limit,
    random: Random,
    stop: StopSignal | None = None,
    on_progress: ProgressCallback | None = None,
) -> Answer:
    """Raise NoAnswerError if `stop` is set before the bot has anything of its own to say."""
    if task.clock.time_left is not None or limit.time_left is not None:
        limit = limit.under_clock_of(task.clock)
    step = task.step
    judge = _Judge(bot, limit, stop)
    if step.instruction and (
        own := bot.opening_action(task.position, task.opening.rule, step, limit, stop)
    ):
        return Answer(own)
    if step.choices and step.choices[0] in DECLARATIONS:
        return _declare(judge, task, random)
    if step.choices:
        return _pick_colour(judge, task, random)
    if not step.instruction or (step.allowed is None and _aim(task) is _strongest):
        # A search knows nothing of the steps to come, so its values are not shown before them.
        result = bot.choose(task.position, limit, stop, None if step.instruction else on_progress)
        if result.is_fallback:
            raise NoAnswerError
        return Answer(result.move, None if step.instruction else result)
    return _place_stone(judge, task, random)


@dataclass
class _Judge:
    bot: Bot
    limit: Limit
    stop: StopSignal | None

    @property
    def is_stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    def score(self, position: Position, nodes: int, share_of_time: float) -> float | None:
        """Return the bot's score for the side to move, or None if it has none or was stopped."""
        if self.is_stopped:
            return None
        time = None if self.limit.time is None else self.limit.time * share_of_time
        limit = Limit(time, min(nodes, self.limit.nodes or nodes))
        return self.bot.assess(position, limit, self.stop)

    def by_lot(self, action: Action) -> Answer:
        """A lot is for a bot that has no opinion, and not for one that had no time to give it."""
        if self.is_stopped:
            raise NoAnswerError
        return Answer(action, is_random=True)


def _pick_colour(judge: _Judge, task: Task, random: Random) -> Answer:
    if task.step.declared == 1:
        score = judge.score(task.position, _CHOICE_NODES, 1)
    else:
        score = next(reversed(_best_scores(judge, task.position, task.step.declared)), None)
    if score is None:
        return judge.by_lot(random.choice(task.step.choices))
    if score == 0:
        return Answer(random.choice(task.step.choices))
    is_mine_to_move = task.step.side is task.position.turn
    return Answer(Choice.KEEP if (score > 0) == is_mine_to_move else Choice.SWAP)


def _declare(judge: _Judge, task: Task, random: Random) -> Answer:
    """The opponent picks a colour next, so ask for as many offers as make the game evenest."""
    scores = _best_scores(judge, task.position, len(task.step.choices))
    if not scores:
        return judge.by_lot(random.choice(task.step.choices))
    return Answer(min(zip(map(abs, scores), task.step.choices, strict=False))[1])


def _best_scores(judge: _Judge, position: Position, count: int) -> list[float]:
    """Return the mover's scores after its best moves, the best first. Mirror images count once."""
    near = sorted(position.legal_moves(), key=partial(_distance, position.moves))[: 2 * _GLANCES]
    different = {
        min(image.key for image in after.symmetries()): after for after in map(position.play, near)
    }

    def ranked(positions: Collection[Position], nodes: int) -> list[tuple[float, Position]]:
        scores = ((judge.score(one, nodes, 0.5 / len(positions)), one) for one in positions)
        known = [(-score, one) for score, one in scores if score is not None]
        return sorted(known, key=lambda pair: -pair[0])

    glances = ranked(different.values(), _GLANCE_NODES)[: count + _LOOKS]
    looks = ranked([one for _, one in glances], _LOOK_NODES)
    return [score for score, _ in (looks if len(looks) == len(glances) else glances)[:count]]


def _distance(stones: Sequence[Move], move: Move) -> int:
    return min(max(abs(move.column - one.column), abs(move.row - one.row)) for one in stones)


# What a stone is worth to whoever places it, from the score of the side that moves after it.
def _evenest(score: float) -> float:
    return -abs(score)


def _strongest(score: float) -> float:
    return -score


def _weakest(score: float) -> float:
    return score


def _aim(task: Task) -> Callable[[float], float] | None:
    """Return how to value a stone, or None if a later one of the same player's will balance it."""
    step, position = task.step, task.position
    if step.offers or step.is_offer:
        return _strongest if step.is_offer else _weakest
    following = task.opening.step(position.play(_allowed_moves(task)[0]))
    if following.choices:
        return _evenest
    return None if following.side is step.side else _strongest


def _allowed_moves(task: Task) -> list[Move]:
    allowed = task.step.allowed
    return [move for move in task.position.legal_moves() if allowed is None or move in allowed]


def _place_stone(judge: _Judge, task: Task, random: Random) -> Answer:
    position, aim = task.position, _aim(task)
    stones = position.moves or (Move(position.size // 2, position.size // 2),)
    reach = _SPREAD if aim is _evenest or not position.moves else _NEAR

    moves = _allowed_moves(task)
    random.shuffle(moves)
    moves.sort(key=lambda move: max(reach, _distance(stones, move)))
    if aim is None or len(moves) == 1:
        return Answer(moves[0])

    def merits(batch: list[Move], nodes: int) -> dict[Move, float]:
        share = 1 / (3 * _MOST_BATCHES * max(1, len(batch)))
        scores = {move: judge.score(position.play(move), nodes, share) for move in batch}
        return {move: aim(score) for move, score in scores.items() if score is not None}

    best: dict[Move, float] = {}
    for first in range(0, min(len(moves), _MOST_BATCHES * _GLANCES), _GLANCES):
        glances = merits(moves[first : first + _GLANCES], _GLANCE_NODES)
        # A bot that is hurried goes by the longest searches that it has had time for.
        looks = merits(_best_of(glances, _LOOKS), _LOOK_NODES) or glances
        if aim is _evenest:
            confirmed = merits(_best_of(looks, _CONFIRMED), _CONFIRMING_NODES)
            looks = {move: min(merit, looks[move]) for move, merit in confirmed.items()} or looks
        best |= looks
        if aim is not _evenest or not best or max(best.values()) > -_EVEN_ENOUGH:
            break
    return Answer(max(best, key=best.__getitem__)) if best else judge.by_lot(moves[0])


def _best_of(merits: dict[Move, float], count: int) -> list[Move]:
    return sorted(merits, key=merits.__getitem__)[-count:]
