"""The `neural` bot and its small network."""
