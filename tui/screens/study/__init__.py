"""Replay, review and comparing algorithms."""
