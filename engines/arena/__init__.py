"""The means to measure bots."""
