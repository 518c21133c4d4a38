"""The Ultimate master: its network, search and training."""
