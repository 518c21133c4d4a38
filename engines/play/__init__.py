"""Seats, and the match that the app and the arena both drive."""
