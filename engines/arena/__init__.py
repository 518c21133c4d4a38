"""The match model, and the means to measure bots."""
