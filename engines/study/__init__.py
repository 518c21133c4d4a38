"""Comparing algorithms, hints and review."""
