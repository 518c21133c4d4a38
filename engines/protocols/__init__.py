"""inarow as an engine that other programs run."""
