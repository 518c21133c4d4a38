"""The file formats of other Gomoku programs."""
