"""All that is particular to Gomoku and Renju. `game.py` registers it."""
