"""Watching bots."""
