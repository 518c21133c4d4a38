"""Trains a master: play games, fit a new network, match it against the old, and keep the better.

Each step ends in a file of one folder, so that training resumes where it stopped.
"""

import json
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import numpy as np

from engines.arena.openings import Openings
from engines.arena.standings import Standings
from engines.arena.tournament import Tournament
from engines.bots import BotSpec
from engines.errors import InputError, WeightsError
from engines.games import new_game
from engines.search import Limit
from engines.search.compiler.struct import Array
from engines.search.masters.selfplay import file_of_turns, load_turns
from engines.search.masters.trainer import Trainer
from engines.search.masters.weights import load_record, save_record
from engines.system.cluster import Cluster, run_anywhere
from engines.system.files import read_limited, write_atomically
from engines.training import resuming
from engines.training.fitting import BATCH_SIZE, fit

_GAMES_PER_FILE = 250
_PLAYING_FLAGS = ("--games", "--nodes", "--rule", "--seed")
_GAME_FILES = "[0-9][0-9][0-9][0-9]-[0-9][0-9][0-9][0-9][0-9][0-9][0-9].npz"

Progress = Callable[[str, int, int], object]
"""It takes the name of a stage, how much of it is done, and how much there is."""


@dataclass(frozen=True)
class Plan:
    games: int
    nodes: int
    window: int
    """A fit draws on the games of this many generations."""
    passes: float
    """A fit sees each position this often, on average."""
    learning_rate: float
    match_games: int
    jobs: int
    seed: int
    cluster: Cluster | None = None
    """The games are played here. Fitting stays on this machine."""


@dataclass(frozen=True)
class Generation:
    number: int
    positions: int
    value_loss: float
    policy_loss: float
    score: float | None
    """This is the score against the best network so far, or None if no match was played."""
    is_kept: bool
    seconds: float


@dataclass
class _SelfPlay:
    """It plays one file's worth of games in a worker process."""

    trainer: Trainer
    weights: str
    nodes: int

    def __call__(self, task: tuple[str, int, str]) -> tuple[str, int, bytes]:
        """Use a new player, whose table holds nothing of the files that this worker played."""
        name, games, seed = task
        weights = load_record(Path(self.weights), self.trainer.weights_type)
        play, random = self.trainer.player(weights, self.nodes), Random(seed)
        return name, games, file_of_turns(np.concatenate([play(random) for _ in range(games)]))

    def packed(self) -> tuple["_SelfPlay", dict[Path, bytes]]:
        return self, {Path(self.weights): Path(self.weights).read_bytes()}

    def unpacked(self, places: Mapping[str, Path], stop: threading.Event) -> "_SelfPlay":
        return replace(self, weights=str(places[self.weights]))


class TrainingRun:
    def __init__(self, trainer: Trainer, folder: Path, plan: Plan) -> None:
        self._trainer, self._plan, self._folder = trainer, plan, folder
        self.best = folder / "best.npz"
        self._latest, self._log = folder / "latest.npz", folder / "generations.json"
        self._settings_file, self._start = folder / "settings.json", folder / "start.npz"
        self._was_from_nothing = False
        self.generations: list[Generation] = []

    def discard(self) -> None:
        """Delete the files of the run that is in the folder, and no others."""
        games = (self._folder / "games").glob(_GAME_FILES)
        for file in (*games, self._log, self._latest, self.best, self._settings_file):
            file.unlink(missing_ok=True)

    def begin(self, *, from_nothing: bool, may_change: bool) -> None:
        """Take up the folder's run, or start one from the shipped network or from nothing."""
        self.generations = self._read_log()
        settings, stored = self._settings(), self._stored_settings()
        if from_nothing and self.best.exists() and not self._may_be_from_nothing(stored):
            raise InputError(
                f"{self._folder} has a network already, so --from-nothing would have no effect: "
                "start again with --force, or name another --out"
            )
        if not may_change:
            resuming.refuse_changes(stored, settings, self._folder)
        self._refuse_mixed_games(stored, settings)
        if self.best.exists():
            self._load(self.best)
            if not (stored or self.generations or self._start.exists()):
                # It was put there to start from, and training is about to replace it.
                write_atomically(self._start, self.best.read_bytes(), wait_for_disk=True)
        elif from_nothing:
            save_record(self.best, self._trainer.untrained(np.random.default_rng(self._plan.seed)))
        else:
            save_record(self.best, self._load(self._trainer.shipped_weights))
        self._was_from_nothing = bool(stored.get("--from-nothing", from_nothing))
        if not self.generations:
            self._save_settings()

    def train_generation(self, progress: Progress) -> Generation:
        number, started = len(self.generations) + 1, time.monotonic()
        self._save_settings()
        self._play_games(number, progress)
        turns = self._recent_turns(number)
        value_loss, policy_loss = self._fit(number, turns, progress)
        score = self._match(number, progress) if self._plan.match_games else None
        is_kept = score is None or score >= 0.5
        if is_kept:
            write_atomically(self.best, self._latest.read_bytes(), wait_for_disk=True)
        seconds = time.monotonic() - started
        self.generations.append(
            Generation(number, len(turns), value_loss, policy_loss, score, is_kept, seconds)
        )
        log = json.dumps([vars(generation) for generation in self.generations], indent=1)
        write_atomically(self._log, log.encode(), wait_for_disk=True)
        return self.generations[-1]

    def _load(self, path: Path) -> Any:
        return load_record(path, self._trainer.weights_type)

    def _settings(self) -> resuming.Settings:
        plan = self._plan
        return {
            "--games": plan.games,
            "--nodes": plan.nodes,
            "--rule": self._trainer.rule,
            "--window": plan.window,
            "--passes": plan.passes,
            "--learning-rate": plan.learning_rate,
            "--match-games": plan.match_games,
            "--seed": plan.seed,
        }

    def _stored_settings(self) -> resuming.Settings:
        """A folder that does not record its settings takes those that it is next trained with."""
        path = self._settings_file
        if not path.exists():
            return {}
        stored = resuming.decode_settings(read_limited(path), path)
        if "--from-nothing" not in stored:
            raise InputError(f"{path} belongs to something else: name another --out")
        return stored

    def _save_settings(self) -> None:
        settings = self._settings() | {"--from-nothing": self._was_from_nothing}
        write_atomically(self._settings_file, resuming.encode_settings(settings))

    def _may_be_from_nothing(self, stored: resuming.Settings) -> bool:
        is_begun = (self._folder / "games").exists()
        return bool(stored.get("--from-nothing", is_begun))

    def _refuse_mixed_games(self, stored: resuming.Settings, settings: resuming.Settings) -> None:
        number = len(self.generations) + 1
        changed = resuming.changes(stored, {flag: settings[flag] for flag in _PLAYING_FLAGS})
        if changed and any((self._folder / "games").glob(f"{number:04}-*.npz")):
            raise InputError(
                f"generation {number} was begun with {changed}: finish it with the old values first"
            )

    def _read_log(self) -> list[Generation]:
        if not self._log.exists():
            return []
        try:
            return msgspec.convert(json.loads(read_limited(self._log)), list[Generation])
        except (ValueError, RecursionError) as error:
            raise WeightsError(f"{self._log} is damaged: {error}") from None

    def _play_games(self, number: int, progress: Progress) -> None:
        plan, folder = self._plan, self._folder / "games"
        tasks = [
            (
                f"{number:04}-{first:07}.npz",
                min(_GAMES_PER_FILE, plan.games - first),
                f"{plan.seed}/{number}/{first}",
            )
            for first in range(0, plan.games, _GAMES_PER_FILE)
        ]
        tasks = [task for task in tasks if not (folder / task[0]).exists()]
        done = plan.games - sum(games for _, games, _ in tasks)
        progress("playing", done, plan.games)
        work = _SelfPlay(self._trainer, str(self.best.resolve()), plan.nodes)
        with closing(run_anywhere(work, tasks, plan.cluster or plan.jobs)) as results:
            for name, games, content in results:
                write_atomically(folder / name, content, wait_for_disk=True)
                done += games
                progress("playing", done, plan.games)

    def _recent_turns(self, number: int) -> Array:
        recent = range(max(1, number - self._plan.window + 1), number + 1)
        files = [
            file
            for one in recent
            for file in sorted((self._folder / "games").glob(f"{one:04}-*.npz"))
        ]
        return np.concatenate([load_turns(file, self._trainer.is_move) for file in files])

    def _fit(self, number: int, turns: Array, progress: Progress) -> tuple[float, float]:
        """It goes on from the latest network, which may have learned much and yet lost."""
        plan = self._plan
        steps = max(1, round(plan.passes * len(turns) / BATCH_SIZE))
        counter = iter(range(1, steps + 1))
        weights, losses = fit(
            self._trainer,
            self._load(self._latest if self._latest.exists() else self.best),
            turns,
            steps=steps,
            learning_rate=plan.learning_rate,
            random=np.random.default_rng([plan.seed, number]),
            threads=plan.jobs,
            on_step=lambda: progress("fitting", next(counter), steps),
        )
        save_record(self._latest, weights)
        return losses

    def _match(self, number: int, progress: Progress) -> float:
        plan = self._plan
        specs = tuple(
            str(BotSpec("master", {"weights": str(path)})) for path in (self._latest, self.best)
        )
        openings = Openings(new_game(self._trainer.game, rule=self._trainer.rule))
        tournament = Tournament(
            specs, openings, plan.match_games, Limit(nodes=plan.nodes), plan.seed + number
        )
        standings = Standings(tournament)
        with closing(tournament.play(plan.cluster or plan.jobs)) as games:
            for game in games:
                standings.add(game)
                progress("matching", standings.games, plan.match_games)
        return standings.table[0][1].score
