"""The compiled state of Gomoku."""
