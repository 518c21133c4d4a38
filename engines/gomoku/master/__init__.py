"""The Gomoku master: its board, network, search and training."""
