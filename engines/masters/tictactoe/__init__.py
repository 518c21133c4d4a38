"""The tic-tac-toe master."""
