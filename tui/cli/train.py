"""`inarow train`."""

import math
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from engines import InputError
from engines.bots.masters import network_of
from engines.bots.profile import profile_of
from engines.games import GAMES, format_moves, new_game
from engines.records.library import Library, Query, Shelf
from engines.system.cluster import connect
from engines.system.files import data_folder
from engines.system.pool import available_cores
from tui.cli import options, proof
from tui.cli.help import Command, Group
from tui.cli.notes import note
from tui.cli.options import option
from tui.cli.output import compile_bots, print_json, print_table, progress_bar
from tui.cli.puzzles import find_puzzles
from tui.cli.train_neural import neural
from tui.terminal import signals
from tui.text import wording

if TYPE_CHECKING:
    from engines.search.masters.trainer import Trainer

_TRAINED_GAMES = [game for game in GAMES if profile_of(game).network is not None]

SelfPlayGames = Annotated[int, option("--games", "N", "Self-play games in a generation.", min=1)]
SelfPlayNodes = Annotated[int, option("--nodes", "N", "Nodes a move in those games.", min=200)]
SelfPlayRule = Annotated[
    str | None, option("--rule", "RULE", "Play under this rule alone, not under them all.")
]

train = typer.Typer(
    cls=Group, help="Make networks, books, proofs and puzzles from the bots' own games."
)
train.command(cls=Command)(options.with_groups(neural))
train.command("proof", cls=Command)(proof.build)
train.command("puzzles", cls=Command)(find_puzzles)


def master(
    context: typer.Context,
    generations: Annotated[
        int, option("--generations", "N", "Train until there are this many.", min=1)
    ] = 5,
    games: SelfPlayGames = 5000,
    nodes: SelfPlayNodes = 2000,
    rule: SelfPlayRule = None,
    window: Annotated[
        int, option("--window", "N", "Fit to the games of this many generations.", min=1)
    ] = 4,
    passes: Annotated[float, option("--passes", "N", "How often a fit sees each position.")] = 4,
    learning_rate: options.LearningRate = 0.003,
    match_games: Annotated[
        int, option("--match-games", "N", "New against old; with 0, the new is kept.", min=0)
    ] = 200,
    from_nothing: Annotated[
        bool, Option("--from-nothing", help="Start from random weights, not the shipped ones.")
    ] = False,
    out: Annotated[
        Path | None, option("--out", "FOLDER", "Where to work. If it exists, training resumes.")
    ] = None,
    change_settings: options.ChangeSettings = False,
    force: options.StartAgain = False,
    jobs: options.Processes = None,
    scheduler: options.Scheduler = None,
    seed: options.Seed = None,
    as_json: options.AsJson = False,
) -> None:
    from engines.bots import BotSpec
    from engines.training.generations import Plan, TrainingRun
    from engines.training.resuming import sole_use_of_folder

    if not (0 < learning_rate <= 1 and 0 < passes < math.inf):
        raise InputError("the learning rate must be above 0 and at most 1, and the passes above 0")
    game = str(context.info_name)
    trainer = _trainer(game, rule)
    with ExitStack() as stack:
        cluster = None if scheduler is None else stack.enter_context(connect(scheduler))
        plan = Plan(
            games,
            nodes,
            window,
            passes,
            learning_rate,
            match_games,
            jobs or available_cores(),
            abs(seed or 0),
            cluster,
        )
        folder = out or data_folder() / "networks" / game
        stack.enter_context(sole_use_of_folder(folder))
        run = TrainingRun(trainer, folder, plan)
        if force:
            run.discard()
        run.begin(from_nothing=from_nothing, may_change=change_settings)
        if len(run.generations) >= generations:
            done = wording.plural(len(run.generations), "generation")
            note(f"nothing was trained: {folder} has {done} already; raise --generations")
        stack.enter_context(suppress(KeyboardInterrupt))
        stack.enter_context(signals.winding_up(signals.interrupt))
        bar = stack.enter_context(progress_bar())
        task = bar.add_task("Starting")

        def progress(stage: str, done: int, total: int) -> None:
            number = len(run.generations) + 1
            bar.update(
                task, description=f"Generation {number}: {stage}", completed=done, total=total
            )

        while len(run.generations) < generations:
            run.train_generation(progress)
    if as_json:
        print_json({"weights": str(run.best), "generations": list(map(vars, run.generations))})
    else:
        rows = (
            (
                str(one.number),
                f"{one.positions:,}",
                f"{one.value_loss:.4f}",
                f"{one.policy_loss:.3f}",
                "-" if one.score is None else f"{one.score:.0%}",
                "yes" if one.is_kept else "no",
                wording.duration(one.seconds),
            )
            for one in run.generations
        )
        print_table(
            ("Generation", "Positions", "Value loss", "Policy loss", "Score", "Kept", "Time"), rows
        )
        print(f"\nPlay the best as {BotSpec('master', {'weights': str(run.best)})}")
    if len(run.generations) < generations:
        raise typer.Exit(signals.exit_status())


@train.command(cls=Command)
def chances(
    game: options.GameName,
    games: Annotated[int, option("--games", "N", "How many games.", min=10)] = 500,
    nodes: SelfPlayNodes = 20_000,
    rule: SelfPlayRule = None,
    check: Annotated[bool, Option("--check", help="Keep the slope that is in use.")] = False,
    library: Annotated[
        bool, Option("--library", help="Use the library's finished games, not self-play.")
    ] = False,
    seed: options.Seed = None,
    as_json: options.AsJson = False,
) -> None:
    """Fit winning chances to the results of a master's own games, or check them."""
    from engines.training import calibration

    trainer = _trainer(game, rule)
    with progress_bar() as bar:
        if library:
            if rule:
                raise InputError("--rule is for self-play, so it does not go with --library")
            stored = Library()
            finished = [
                (one.id, shelf)
                for shelf in (Shelf.PAST, Shelf.IMPORTED)
                for one in stored.find(Query(shelf, game))
                if one.outcome
            ]
            chosen = Random(seed or 0).sample(finished, min(games, len(finished)))
            records = (stored.open(*one)[0] for one in bar.track(chosen, description="Searching"))
            samples = calibration.from_records(records, nodes)
        else:
            task = bar.add_task("Playing", total=games)
            samples = calibration.from_self_play(
                trainer, games, nodes, seed or 0, lambda: bar.advance(task)
            )
    fit = calibration.calibrate(samples, profile_of(game).chances_slope if check else None)
    if as_json:
        print_json(vars(fit))
    else:
        print(f"Slope {fit.slope}, from {fit.positions:,} positions. By fifths:\n")
        print_table(
            ("Chances given", "Score made"),
            ([f"{share:.1%}" for share in band] for band in fit.bands),
            0,
        )


@train.command(cls=Command)
def openings(
    game: options.GameName,
    count: Annotated[int, option("--count", "N", "How many to find.", min=1)] = 50,
    nodes: Annotated[int, option("--nodes", "N", "Nodes to judge each by.", min=200)] = 300_000,
    rule: options.Rule = None,
    seed: options.Seed = None,
) -> None:
    """Print openings that the master finds even, one a line."""
    from engines.training.openings import even_openings

    start = new_game(game, rule=rule)
    _trainer(game)
    with progress_bar() as bar:
        compile_bots(["master"], game, bar)
        found = islice(even_openings(start, nodes, Random(seed or 0)), count)
        lines = [
            format_moves(one.moves) for one in bar.track(found, count, description="Searching")
        ]
    print(*lines, sep="\n")


@train.command(cls=Command)
def book(
    game: options.GameName,
    count: Annotated[int, option("--count", "N", "How many positions.", min=1)] = 100,
    nodes: Annotated[int, option("--nodes", "N", "Nodes to search in each.", min=200)] = 4_000_000,
    rule: options.Rule = None,
    seed: options.Seed = None,
) -> None:
    """Print an opening book from the master's searches, a position a line."""
    from engines.bots.book import Book, format_book
    from engines.training.book import grow

    start = new_game(game, rule=rule)
    _trainer(game)
    grown: Book = {}
    try:
        with signals.winding_up(signals.interrupt), progress_bar() as bar:
            compile_bots(["master"], game, bar)
            steps = islice(grow(grown, start, nodes, Random(seed or 0)), count)
            list(bar.track(steps, count, description="Searching"))
    finally:
        for line in format_book(grown):
            print(line)


def _trainer(game: str, rule: str | None = None) -> "Trainer":
    if game not in _TRAINED_GAMES:
        raise InputError(f"only {' and '.join(_TRAINED_GAMES)} have a network")
    return replace(network_of(game).trainer(), rule=rule and new_game(game, rule=rule).rule)


for _game in _TRAINED_GAMES:
    train.command(_game, cls=Command, help=f"Train the {_game} master's network by self-play.")(
        master
    )
