"""The Ultimate master's search."""
