"""Benchmarks of the app itself, run in a real pseudo-terminal."""
