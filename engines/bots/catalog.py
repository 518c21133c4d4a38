"""The bots that ship with inarow. This names their code without importing it."""

from engines.bots.info import COMMAND, DEADLINE, NON_NEGATIVE, WEIGHTS, BotInfo, Implementation
from engines.games import GAMES


def _every_game(strategy: str, engine: str | None = None) -> dict[str, Implementation]:
    return {game: Implementation(strategy, engine and f"{engine}-{game}") for game in GAMES}


BUILT_IN_BOTS = (
    BotInfo(
        "master",
        "The strongest that we can build.",
        {"tictactoe": Implementation("tictactoe:Master")},
    ),
    BotInfo(
        "random",
        "Plays any legal move, each as likely as the next.",
        _every_game("uniform:RandomMover"),
        takes_limit=False,
    ),
    BotInfo(
        "minimax",
        "Tries every move and every reply, as far ahead as its limit allows.",
        _every_game("classic:Minimax", "minimax"),
    ),
    BotInfo(
        "alphabeta",
        "Minimax that skips the moves that cannot change the result.",
        _every_game("classic:AlphaBeta", "minimax"),
    ),
    BotInfo(
        "cutoff",
        "Alpha-beta that stops early and judges the position by hand-written rules.",
        _every_game("classic:Cutoff", "minimax"),
    ),
    BotInfo(
        "mcts",
        "Plays thousands of random games, and favours the moves that win them.",
        _every_game("classic:MonteCarlo", "mcts"),
        {"exploration": NON_NEGATIVE},
    ),
    BotInfo(
        "neural",
        "Looks one move ahead, and judges by a small network that learned by playing.",
        {"ultimate": Implementation("neural:Neural")},
        {"weights": WEIGHTS},
        takes_limit=False,
    ),
)

PROTOCOLS = (
    BotInfo(
        "gomocup",
        "An outside engine that speaks the Gomocup protocol: gomocup:path=COMMAND.",
        {"gomoku": Implementation("outside.gomocup:GomocupEngine")},
        {"path": COMMAND, "deadline": DEADLINE},
    ),
    BotInfo(
        "codingame",
        "An outside engine that speaks CodinGame's protocol: codingame:path=COMMAND.",
        {"ultimate": Implementation("outside.codingame:CodingameEngine")},
        {"path": COMMAND, "deadline": DEADLINE},
        takes_limit=False,
    ),
)
"""Not in the menus, since each needs a path."""

DEFAULT_OPPONENTS = {"tictactoe": "master", "gomoku": "cutoff", "ultimate": "mcts"}
