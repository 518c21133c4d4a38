"""The compiled state of Ultimate tic-tac-toe."""
