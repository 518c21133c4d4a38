"""The strongest bots: what they share, and then a folder for each game."""
