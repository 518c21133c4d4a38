"""`inarow proof check` and `inarow train proof`."""

import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from engines import InputError
from engines.bots.profile import proofs_of
from engines.bots.proofs import CheckedProof, Proofs, Report
from engines.errors import quote
from engines.games import GAMES, new_game
from engines.search.values import moves_in
from engines.system.cluster import connect
from engines.system.files import data_folder
from engines.system.pool import available_cores
from tui.cli import options
from tui.cli.help import Command, Group
from tui.cli.options import option
from tui.cli.output import compile_bots, print_json, progress_bar
from tui.terminal import signals
from tui.text import wording

ProvenGame = Annotated[
    str | None, typer.Argument(metavar="GAME", help="By default, the one that has a proof.")
]

proof = typer.Typer(cls=Group, help="Check the proof that the first side wins.")


@proof.command(cls=Command)
def check(
    game: ProvenGame = None,
    rule: Annotated[str | None, option("--rule", "RULE", "Only this rule's proof.")] = None,
    file: Annotated[Path | None, option("--file", "FILE", "A proof of your own.")] = None,
    sample: Annotated[
        int | None, option("--sample", "N", "Only this many random branches.", min=1, max=10**6)
    ] = None,
    jobs: options.Processes = None,
    seed: Annotated[int | None, option("--seed", "N", "Picks the sample.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Verify the proofs. The status is 0 only if all that was checked holds."""
    game, proofs = _proofs_of(game)
    if file is not None and rule is not None:
        raise InputError("a proof's file names its own rule: leave --rule out")
    rules = proofs.rules if rule is None else [_rule_named(rule, game, proofs)]
    seed, found = secrets.randbits(31) if seed is None else seed, []
    for path in map(proofs.file_of, rules) if file is None else [file]:
        started = time.monotonic()
        with _reporting() as report:
            checked = proofs.check(path, sample, seed, jobs or available_cores(), report)
        seconds = time.monotonic() - started
        found.append(
            {"rule": checked.rule, "holds": not checked.flaw, "flaw": checked.flaw or None}
            | {"win_in": checked.win_in, "sample": sample, "seed": seed, "seconds": seconds}
        )
        if not as_json:
            extent = None if sample is None else f"{sample:,} random branches (seed {seed})"
            print(_verdict(game, checked, extent, seconds))
    if as_json:
        print_json(found)
    raise typer.Exit(0 if all(one["holds"] for one in found) else 1)


def build(
    game: ProvenGame = None,
    rule: Annotated[str | None, option("--rule", "RULE", "By default, the usual one.")] = None,
    out: Annotated[
        Path | None, option("--out", "FOLDER", "Where to work. If it exists, building resumes.")
    ] = None,
    jobs: options.Processes = None,
    scheduler: Annotated[
        str | None, option("--scheduler", "ADDRESS", "Build it on this Dask cluster.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Build a complete winning strategy for the first side, in hours of processor time."""
    from engines.training.resuming import sole_use_of_folder

    game, proofs = _proofs_of(game)
    rule = str(new_game(game, rule=rule).rule)
    folder = out or data_folder() / "proofs" / f"{game}-{rule}"
    try:
        with ExitStack() as stack:
            cluster = None if scheduler is None else stack.enter_context(connect(scheduler))
            stack.enter_context(sole_use_of_folder(folder))
            stack.enter_context(signals.winding_up(signals.interrupt))
            with progress_bar() as bar:
                compile_bots(["master"], game, bar)
            with _reporting() as report:
                path = proofs.build(rule, folder, jobs or available_cores(), cluster, report)
    except KeyboardInterrupt:
        print(f"Stopped. The same command goes on from the last save in {folder}.", file=sys.stderr)
        raise typer.Exit(signals.exit_status()) from None
    if as_json:
        print_json({"proof": str(path), "bytes": path.stat().st_size})
    else:
        print(f"The proof is in {path}. To verify it: inarow proof check --file {path}")


def _verdict(game: str, checked: CheckedProof, sample: str | None, seconds: float) -> str:
    start, time_taken = new_game(game, rule=checked.rule), wording.duration(seconds)
    title = wording.game_title(start)
    claim = f"{start.marks[0]} wins within {moves_in(checked.win_in)} moves"
    if checked.flaw:
        return f"{title}: the proof FAILS: {checked.flaw}."
    if sample is None:
        return f"{title}: {claim}. That holds in every branch, checked in {time_taken}."
    return (
        f"{title}: no flaw in {sample}, checked in {time_taken}.\n"
        f"  Only a check without --sample confirms that {claim}."
    )


@contextmanager
def _reporting() -> Iterator[Report]:
    with progress_bar() as bar:
        task = bar.add_task("Loading", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total
        )


def _proofs_of(game: str | None) -> tuple[str, Proofs]:
    for name in GAMES if game is None else [new_game(game).game]:
        if (proofs := proofs_of(name)) is not None:
            return name, proofs
    raise InputError(f"{game} has no proof")


def _rule_named(rule: str, game: str, proofs: Proofs) -> str:
    if (name := new_game(game, rule=rule).rule) not in proofs.rules:
        raise InputError(f"there is no proof for {quote(rule)}: use {' or '.join(proofs.rules)}")
    return str(name)
