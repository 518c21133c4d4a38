"""OpenSpiel's MCTS as an Ultimate player. A free move is two actions: the board, then the cell."""

from engines.games import Move, Position, history
from engines.ultimate.boards import board_and_cell, move_at
from engines.ultimate.position import Ultimate

_SIMULATIONS = 50_000


def spiel_move(position: Position) -> Move:
    import pyspiel

    game = pyspiel.load_game("ultimate_tic_tac_toe")
    state = game.new_initial_state()
    for before, move in zip(history(position), position.moves, strict=False):
        assert isinstance(before, Ultimate)
        for action in board_and_cell(move)[before.forced_board is not None :]:
            state.apply_action(action)
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, _SIMULATIONS, 1000, True, 1, False)
    assert isinstance(position, Ultimate)
    if (board := position.forced_board) is None:
        state.apply_action(board := bot.step(state))
    return move_at(board, bot.step(state))
