"""What a command says on standard error about how it read its input."""

import sys

from engines.errors import printable
from engines.records import GameRecord

_held: list[str] = []
"""They wait for the command to succeed, since a failure gets one line and no more."""


def note(text: str) -> None:
    _held.append(f"inarow: {printable(text)}\n")


def print_notes() -> None:
    sys.stdout.flush()
    sys.stderr.writelines(_held)
    drop_notes()


def drop_notes() -> None:
    _held.clear()


def note_remarks(source: object, record: GameRecord) -> None:
    for remark in record.remarks:
        note(f"{source}: {remark.with_advice}")
