"""All that is particular to Ultimate tic-tac-toe. `game.py` registers it."""
