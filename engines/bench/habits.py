"""Whether the levels play like people: varied openings, and errors only of a person's kind."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from engines.bench import Figure
from engines.bots import Bot, resolve
from engines.bots.proofs import SEARCHING_MASTER
from engines.games import Move, Position, Side, new_game
from engines.games.grid import DIRECTIONS
from engines.games.lines import LinePosition
from engines.games.position import SYMBOLS
from engines.search import Limit

LEVELS = ("beginner", "easy", "medium", "hard")

_OPENINGS, _OPENING_PLIES, _ASKS = 20, 6, 100
_JUDGE, _QUIET_MARGIN = f"{SEARCHING_MASTER},lines=3,nodes=20000", 0.2
_WINS, _REPLAYS = 50, 12
_WINNER = "master:nodes=5000"
_THREATS = 1000
_CHILDS_GAMES, _CHILDS_CHANCE_TO_BLOCK_A_THREE = 100, 0.5

PLAIN_FOUR, BROKEN_FOURS = ("OXXXX.",), ("X.XXX", "XX.XX")
OPEN_THREES = ("..XXX..", ".X.XX.", "O.XXX..")
"""`X` is the attacker."""
_UNANSWERED = (
    *(".XXXX", "XXXX.", "X.XXX", "XX.XX", "XXX.X"),
    *("..XXX.", ".XXX..", ".X.XX.", ".XX.X."),
)


def figures(game: str) -> Iterator[Figure]:
    openings = list(islice(quiet_openings(game), _OPENINGS))
    for level in LEVELS:
        share = max(share_of_favourite(level, position, _ASKS) for position in openings)
        yield Figure(f"{game}: {level}'s commonest reply, at worst", 100 * share, "%", at_most=50)
        share = replay_success(game, level, _WINS, _REPLAYS)
        yield Figure(f"{game}: replayed wins against {level}", 100 * share, "%", at_most=5)
        if game == "gomoku":
            share = childs_score(level, _CHILDS_GAMES)
            yield Figure(f"{game}: a model child against {level}", 100 * share, "%")
            for name, shapes in (
                ("plain fours", PLAIN_FOUR),
                ("broken fours", BROKEN_FOURS),
                ("open threes", OPEN_THREES),
            ):
                share = share_answered(level, shapes, _THREATS)
                yield Figure(f"{game}: {name} that {level} answers", 100 * share, "%")


def childs_score(level: str, games: int) -> float:
    """Return a model child's score against a level in Gomoku, with the colours alternating."""
    bot, random, points = resolve(level).make(1), Random(1), 0.0
    for number in range(games):
        position, side = new_game("gomoku"), Side(number % 2)
        while position.outcome is None:
            is_childs_turn = position.turn is side
            move = _childs_move(position, random) if is_childs_turn else bot.choose(position).move
            position = position.play(move)
        points += 0.5 if position.outcome.winner is None else position.outcome.winner is side
    return points / games


def _childs_move(position: Position, random: Random) -> Move:
    """Play like a child, who sees only unbroken lines, and adds to the longest of its own."""
    assert isinstance(position, LinePosition)
    held = [
        Move.from_cell(c, position.size)
        for c, side in enumerate(position.cells)
        if side is not None
    ]
    near = {
        stone.shifted(way * right, way * up)
        for stone in held
        for right, up in DIRECTIONS
        for way in (-1, 1)
    }
    moves = sorted(near & set(position.legal_moves())) or [Move(7, 7)]
    least_to_block = 4 if random.random() < _CHILDS_CHANCE_TO_BLOCK_A_THREE else 5

    def urge(move: Move) -> tuple[float, float]:
        own, theirs = (
            max(map(len, position.runs(move, side)))
            for side in (position.turn, position.turn.opponent)
        )
        return max(own, theirs - 0.5 if theirs >= least_to_block else 0), random.random()

    return max(moves, key=urge)


def quiet_openings(game: str) -> Iterator[Position]:
    """Yield positions from games of `medium` that have no threat, and three equally good moves."""
    player, judge, seen = resolve("medium").make(1), resolve(_JUDGE).make(1), set()
    for number in count():
        position = new_game(game)
        for _ in range(number % _OPENING_PLIES):
            position = position.play(player.choose(position).move)
        if not (position.outcome or position.threats() or position.cells in seen):
            seen.add(position.cells)
            scores = [one.score or 0 for one in judge.choose(position).candidates[:3]]
            if scores[0] - scores[-1] <= _QUIET_MARGIN and max(map(abs, scores)) < 1:
                yield position


def share_of_favourite(level: str, position: Position, asks: int) -> float:
    bot = resolve(level).make(1)
    replies: Counter[Move] = Counter()
    for _ in range(asks):
        bot.new_game()
        replies[bot.choose(position).move] += 1
    return max(replies.values()) / asks


def replay_success(game: str, level: str, wins: int, replays: int) -> float:
    """Return how often a winner's moves win again, when they are played whatever the replies."""
    winner, loser = resolve(_WINNER).make(1), resolve(level).make(1)
    games = ((Side(n % 2), _play(game, Side(n % 2), winner, loser)) for n in count())
    won = ((side, end) for side, end in games if end.outcome and end.outcome.winner is side)
    successes = 0
    for side, end in islice(won, wins):
        successes += sum(_replays(game, side, end.moves[side::2], loser) for _ in range(replays))
    return successes / (wins * replays)


def _play(game: str, side: Side, bot: Bot, opponent: Bot) -> Position:
    position = new_game(game)
    opponent.new_game()
    while position.outcome is None:
        mover = bot if position.turn is side else opponent
        position = position.play(mover.choose(position, Limit()).move)
    return position


def _replays(game: str, side: Side, moves: tuple[Move, ...], opponent: Bot) -> bool:
    position, script = new_game(game), list(moves)
    opponent.new_game()
    while position.outcome is None:
        if position.turn is not side:
            position = position.play(opponent.choose(position).move)
        elif script and script[0] in position.legal_moves():
            position = position.play(script.pop(0))
        else:
            return False
    return position.outcome.winner is side


def share_answered(
    level: str, shapes: tuple[str, ...], tries: int, rule: str = "freestyle"
) -> float:
    """Return the share of threats that a level answers, while it has an open two of its own."""
    bot, random, answered = resolve(level).make(1), Random(1), 0
    for _ in range(tries):
        position, line = _threatened(random.choice(shapes), rule, random)
        move = bot.choose(position).move
        after = "".join("O" if point == move else SYMBOLS[position[point]] for point in line)
        answered += not any(map(after.__contains__, _UNANSWERED))
    return answered / tries


def _threatened(shape: str, rule: str, random: Random) -> tuple[Position, list[Move]]:
    """Put a black shape near the middle, with White to move and spare stones in the corners."""
    right, up = random.choice(DIRECTIONS)
    start = Move(7 - 3 * right, 7 - 3 * up).shifted(random.randint(-1, 1), random.randint(-1, 1))
    line = [start.shifted(step * right, step * up) for step in range(len(shape))]
    black, white = (
        [point for point, symbol in zip(line, shape, strict=True) if symbol == stone]
        for stone in "XO"
    )
    aside = (0, 3) if right else (3, 0)
    white += [point.shifted(*aside) for point in line[2:4]]
    corners = [Move(0, 0), Move(14, 14), Move(0, 14)]
    while len(black) != len(white) + 1:
        (black if len(black) <= len(white) else white).append(corners.pop())
    moves = [move for pair in zip(black, white, strict=False) for move in pair]
    return new_game("gomoku", rule=rule).play_all([*moves, black[-1]]), line
