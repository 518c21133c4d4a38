"""The bots that ship with inarow. This names their code without importing it."""

from engines.bots.info import (
    COMMAND,
    COUNT,
    DEADLINE,
    NON_NEGATIVE,
    WEIGHTS,
    BotInfo,
    Implementation,
)
from engines.games import GAMES


def _every_game(strategy: str, engine: str | None = None) -> dict[str, Implementation]:
    return {game: Implementation(strategy, engine and f"{engine}-{game}") for game in GAMES}


def _level(name: str, summary: str) -> BotInfo:
    engines = {"tictactoe": None, "gomoku": "master-gomoku", "ultimate": "master-ultimate"}
    games = {
        game: Implementation(f"levels:{name.title()}", engine) for game, engine in engines.items()
    }
    return BotInfo(name, summary, games, takes_limit=False)


BUILT_IN_BOTS = (
    _level("beginner", "Chases its own lines, and often misses yours."),
    _level("easy", "Knows the idea of the game, but overlooks a good deal."),
    _level("medium", "Looks a few moves ahead, and slips now and then."),
    _level("hard", "Punishes most mistakes, and makes few of its own."),
    BotInfo(
        "master",
        "The strongest that we can build.",
        {
            "tictactoe": Implementation("tictactoe:Master"),
            "gomoku": Implementation("masters:GomokuMaster", "master-gomoku"),
            "ultimate": Implementation("masters:UltimateMaster", "master-ultimate"),
        },
        {"weights": WEIGHTS, "lines": COUNT},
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
        {"ultimate": Implementation("neural.strategy:Neural")},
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

DEFAULT_OPPONENT = "medium"
