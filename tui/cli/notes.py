"""What a command says on standard error about how it read its input."""

import sys

from engines.errors import printable
from engines.records import GameRecord


def note(text: str) -> None:
    print(f"inarow: {printable(text)}", file=sys.stderr)


def note_remarks(source: object, record: GameRecord) -> None:
    for remark in record.remarks:
        others = " or ".join(remark.choices[1:])
        flag = f"--{remark.option}{f' {others}' * bool(others)}"
        note(f"{source}: {remark.text}" + f"; {flag} changes that" * bool(remark.option))
