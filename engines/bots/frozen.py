"""A bot as a match or a tournament holds it: fixed when the run begins, and fit to be pickled."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from engines.bots import portable
from engines.bots.compiling import CompileJob, job_for
from engines.bots.info import Implementation
from engines.bots.protocol import Bot, Seating, Strategy
from engines.bots.registry import resolve
from engines.bots.shared import SharedBot
from engines.bots.snapshot import Snapshot
from engines.search import Limit

if TYPE_CHECKING:
    from engines.bots.live import LiveBot


@dataclass(frozen=True)
class FrozenBot:
    """Making it reads neither the bot's file nor the user's settings again."""

    name: str
    portable_spec: str
    implementation: Implementation
    limit: Limit
    options: dict[str, Any]
    snapshot: Snapshot
    compile_job: CompileJob | None

    @classmethod
    def of_live(cls, live: "LiveBot") -> "FrozenBot":
        from engines.bots.live import InProcess

        implementation = Implementation(InProcess, is_ours=False)
        return cls(live.name, "", implementation, Limit(), {"live": live}, Snapshot(), None)

    @property
    def is_live(self) -> bool:
        return "live" in self.options

    @property
    def files(self) -> list[Path]:
        """Return the files that must go with it to another machine."""
        return [] if self.is_live else portable.files_of(self.portable_spec)

    def moved(self, places: Mapping[str, Path], game: str) -> "FrozenBot":
        """Return the bot as it is on another machine, where its files lie in these places."""
        return self if self.is_live else freeze(portable.moved(self.portable_spec, places), game)

    @property
    def threads(self) -> int:
        """Return how many cores the bot keeps busy, as far as its spec tells."""
        if self.implementation.is_ours:
            return int(self.options.get("threads", 1))
        extras = self.options.get("extras", {})
        told = extras.get("thread_num", extras.get("threads", ""))
        return max(1, int(told)) if told.isdecimal() else 1

    @property
    def is_held_to_the_margin(self) -> bool:
        """Return whether it can forfeit for lateness, as a bot with its own `deadline` cannot."""
        return not self.implementation.is_ours and "deadline" not in self.options

    def make(self, seed: int | None = None) -> Bot:
        bot = SharedBot(self.name, self._make_strategy, self.limit, seed)
        bot.seat(Seating(snapshot=self.snapshot))
        return bot

    def _make_strategy(self, game: str, random: Random) -> Strategy:
        self.snapshot.check()
        return self.implementation.make(game, random, **self.options)


def freeze(spec: str, game: str) -> FrozenBot:
    choice, portable_spec = resolve(spec), portable.spelled_out(spec)
    sources = [file for file in portable.files_of(portable_spec) if file.suffix.lower() == ".py"]
    others = portable.programs_of(spec)
    if "weights" in choice.options:
        others.append(choice.options["weights"])
    return FrozenBot(
        portable.short_name(spec),
        portable_spec,
        choice.implementation(game),
        choice.limit,
        choice.options,
        Snapshot.of(sources, others),
        job_for(spec, game),
    )
