"""Opponents for people. The lower ones are plain Python, so that a first game needs no compile."""
