"""All that is particular to tic-tac-toe. `game.py` registers it."""
