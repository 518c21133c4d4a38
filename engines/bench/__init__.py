"""Benchmarks of the engines. Each yields figures; a speed is a ratio to a peer in the same run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float | None
    """It is None if it could not be measured; the note says why."""
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def is_met(self) -> bool | None:
        """Return whether the target is met, or None without a value or a target."""
        if self.value is not None and self.at_least is not None:
            return self.value >= self.at_least
        if self.value is not None and self.at_most is not None:
            return self.value <= self.at_most
        return None
