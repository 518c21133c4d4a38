"""How fast bots may move, so that people can follow them."""

from dataclasses import dataclass

_MOVE_SECONDS = (2.0, 1.0, 0.4, 0.15, 0.0)


@dataclass
class Pace:
    level: int = 2

    def __str__(self) -> str:
        return f"speed {self.level + 1}/{len(_MOVE_SECONDS)}"

    @property
    def move_seconds(self) -> float:
        """Return the least time that a bot's move takes."""
        return _MOVE_SECONDS[self.level]

    def change(self, step: int) -> None:
        self.level = max(0, min(len(_MOVE_SECONDS) - 1, self.level + step))
