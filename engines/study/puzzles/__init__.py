"""Puzzles: the shipped sets, how an answer is judged, and how new ones are found."""
