"""The means to measure bots."""

from engines.arena.contests import MatchResult, TournamentResult, play_match, play_tournament

__all__ = ["MatchResult", "TournamentResult", "play_match", "play_tournament"]
