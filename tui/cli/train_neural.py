"""`inarow train neural`."""

import re
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engines import InputError, new_game
from engines.bots import BotSpec, check_bot
from engines.errors import quote
from engines.system.files import data_folder
from tui.cli import options
from tui.cli.notes import note
from tui.cli.options import option
from tui.cli.output import print_json, progress_bar
from tui.terminal import signals
from tui.text import charts

if TYPE_CHECKING:
    from engines.ultimate.neural.training import NeuralTrainer

_LARGEST_LAYER = 1024


def neural(
    *,
    games: Annotated[
        int, option("--games", "N", "Train until this many are played.", min=1)
    ] = 30_000,
    opponent: Annotated[str, option("--opponent", "SPEC", "A bot, or self.")] = "random",
    layers: Annotated[
        str | None, option("--layers", "SIZES", "Hidden layers; 27,9 at first.")
    ] = None,
    learning_rate: options.LearningRate = 0.0002,
    out: Annotated[
        Path | None, option("--out", "FILE", "The weights. If it exists, training resumes.")
    ] = None,
    change_settings: options.ChangeSettings = False,
    force: options.StartAgain = False,
    rule: options.Rule = None,
    search: options.Searching,
    as_json: options.AsJson = False,
) -> None:
    """Train the network of the neural bot by playing Ultimate."""
    from engines.training.resuming import sole_use
    from engines.ultimate.neural.training import SELF, NeuralPlan, NeuralTrainer

    if not 0 < learning_rate <= 1:
        raise InputError(f"the learning rate must be above 0 and at most 1, not {learning_rate}")
    if opponent != SELF:
        check_bot(opponent, "ultimate")
    out = out or data_folder() / "networks" / "neural.npz"
    start, limit = new_game("ultimate", rule=rule), search.limit
    sizes = None if layers is None else _hidden_sizes(layers)
    plan = NeuralPlan(start, sizes, learning_rate, opponent, limit, abs(search.seed or 0))
    with sole_use(out):
        trainer = NeuralTrainer(out, plan, may_change=change_settings, is_afresh=force)
        if trainer.games_played >= games:
            note(f"nothing was trained: {out} has {trainer.games_played:,} games; raise --games")
        _train(trainer, games)
    if as_json:
        curve_points = [point._asdict() for point in trainer.curve]
        print_json({"weights": str(out), "games": trainer.games_played, "curve": curve_points})
    else:
        _print_curve(f"Score against {opponent}", [point.score for point in trainer.curve], ".0%")
        _print_curve("Loss", [point.loss for point in trainer.curve], ".3f")
        spec = BotSpec("neural", {"weights": str(out)})
        print(f"Trained on {trainer.games_played:,} games. Play it as {spec}")
    if trainer.games_played < games:
        raise typer.Exit(signals.exit_status())


def _train(trainer: "NeuralTrainer", games: int) -> None:
    with (
        suppress(KeyboardInterrupt),
        signals.winding_up(signals.interrupt),
        progress_bar() as progress,
        closing(trainer.train(games)) as steps,
    ):
        task = progress.add_task("Training", total=games, completed=trainer.games_played)
        for _ in steps:
            scores = [point.score for point in trainer.curve[-20:]]
            curve = f"score {charts.sparkline(scores)} {scores[-1]:.0%}" if scores else "Training"
            progress.update(task, advance=1, description=curve)


def _hidden_sizes(text: str) -> tuple[int, ...]:
    """Read `27,9`, or the whole network as `81-27-9-1`."""
    parts = re.split(r"[\s,x-]+", text.strip())
    if len(parts) > 8 or not all(
        part.isdecimal() and 1 <= int(part[:9]) <= _LARGEST_LAYER for part in parts
    ):
        raise InputError(
            f"layers must be up to 8 sizes from 1 to {_LARGEST_LAYER}, like 27,9, not {quote(text)}"
        )
    sizes = tuple(map(int, parts))
    return sizes[1:-1] if len(sizes) > 2 and (sizes[0], sizes[-1]) == (81, 1) else sizes


def _print_curve(title: str, values: Sequence[float], style: str) -> None:
    if len(values) < 2:
        return
    low, high = min(values), max(values)
    lines = charts.columns(values, low, high, width=min(60, len(values)), height=6)
    labels = [f"{high:{style}}", *[""] * (len(lines) - 2), f"{low:{style}}"]
    print(
        title,
        *(f"{label:>6} │{line}" for label, line in zip(labels, lines, strict=True)),
        "",
        sep="\n",
    )
