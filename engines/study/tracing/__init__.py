"""Records the events of a real search, so that it can be shown at any of its steps."""
