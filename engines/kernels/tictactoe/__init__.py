"""The compiled state of tic-tac-toe."""
