"""Game records, their file formats, and the library of saved games."""

from engines.records.files import read_records, write_records
from engines.records.record import HUMAN, GameRecord

__all__ = ["HUMAN", "GameRecord", "read_records", "write_records"]
