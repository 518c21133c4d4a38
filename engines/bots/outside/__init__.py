"""Bots whose code is not ours. Each runs in a child process, since a thread cannot be killed."""
