"""The Gomoku master's search."""
