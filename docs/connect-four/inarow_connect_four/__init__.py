"""Connect Four, as a game that a package of its own adds to inarow."""
