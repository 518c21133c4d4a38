"""A tournament to watch: the current board beside the standings."""

from collections.abc import Callable
from contextlib import closing
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Footer

from engines import Position
from engines.arena.referee import Fixture, Referee
from engines.arena.tournament import Standings, Tournament
from tui.jobs.runner import BotAtSeat, Job, JobReported, Phase, SearchController
from tui.screens.base import AppScreen
from tui.screens.dialogs import Notice
from tui.screens.narration import job_status
from tui.screens.play.turns import Pace
from tui.text import tables, wording
from tui.widgets.boards import BOARD_VIEWS
from tui.widgets.panels import MUTED, Panel, PlayersPanel, bar, fit
from tui.widgets.status_line import Status, StatusLine
from tui.widgets.title_bar import TitleBar

_REDRAW_SECONDS = 0.08
_FORFEITS_KEPT = 5


class Contest(Job):
    """Games can pass faster than a screen is drawn, so the screen looks in when it is ready."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament.openings.start.game, tournament.specs)
        self.tournament = tournament
        self.standings = Standings(tournament.specs)
        self.showing: tuple[tuple[str, str], Position] = (
            (tournament.specs[0], tournament.specs[1]),
            tournament.openings.start,
        )
        self.forfeits: list[str] = []
        self.pace = Pace(level=3)
        self.is_paused = False

    def run(self, bot_at: BotAtSeat, report: Callable[[Any], None]) -> None:
        tournament = self.tournament
        with closing(
            Referee(tournament.specs, tournament.limit, self.stop, self._linger)
        ) as referee:
            for game in map(referee, tournament.fixtures()):
                if self.is_cancelled:
                    return
                self.standings.add(game)
                if game.is_forfeit:
                    self.forfeits = [game.record.comment, *self.forfeits][:_FORFEITS_KEPT]

    def _linger(self, fixture: Fixture, position: Position) -> None:
        first, second = (self.tournament.specs[entrant] for entrant in fixture.entrants)
        self.showing = (first, second), position
        self.stop.wait(self.pace.move_seconds * (3 if position.outcome else 1))
        while self.is_paused and not self.stop.wait(_REDRAW_SECONDS):
            pass


class StandingsPanel(Panel):
    def __init__(self, standings: Standings) -> None:
        super().__init__("Standings")
        self._standings = standings

    def lines(self) -> list[Content]:
        lines, width = [], self.size.width
        for place, row in enumerate(self._standings.ranking(), 1):
            elo = f"{round(row.elo):+} Elo" if row.tally.games else ""
            results = f" {row.tally}"
            lines += [
                Content.assemble(
                    (f"{place} ", MUTED), fit(row.spec, width - 12, "bold"), f"{elo:>10}"
                ),
                Content.assemble(
                    "  ",
                    bar(row.tally.score if row.tally.games else 0, width - 19, "$accent"),
                    (f"{results:>17}", MUTED),
                ),
            ]
        return lines


class ArenaScreen(AppScreen):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("p", "pause", "Pause", id="arena.pause", tooltip="Pause or resume"),
        Binding("plus,equals_sign", "pace(1)", "Faster", id="arena.faster"),
        Binding("minus", "pace(-1)", "Slower", id="arena.slower"),
        Binding("enter", "details", "Details", id="arena.details", tooltip="Results in full"),
        Binding("escape", "leave", "Back", id="arena.back"),
    ]

    def __init__(self, tournament: Tournament) -> None:
        super().__init__()
        self.contest = Contest(tournament)
        self._searches = SearchController(self)
        start = tournament.openings.start
        self._board = BOARD_VIEWS[start.game](start, is_interactive=False)
        self._title_bar = TitleBar("")
        self._players = PlayersPanel(self._board)
        self._standings = StandingsPanel(self.contest.standings)
        self._status = StatusLine()
        self._latest = JobReported(self.contest, Phase.THINKING)
        self._drawn: object = None

    def compose(self) -> ComposeResult:
        yield self._title_bar
        with Horizontal(id="main"):
            yield self._board
            with Vertical(id="side"):
                yield self._players
                yield self._standings
        yield self._status
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._searches.start(self.contest)
        self.set_interval(_REDRAW_SECONDS, self._show)
        self._show()

    def on_screen_suspend(self) -> None:
        if not self.is_in_sight:
            self.contest.is_paused = True

    def on_unmount(self) -> None:
        self._searches.dismiss_bots()

    def on_job_reported(self, report: JobReported) -> None:
        self._latest = report

    def action_pause(self) -> None:
        self.contest.is_paused = not self.contest.is_paused

    def action_pace(self, step: int) -> None:
        self.contest.pace.change(step)

    def action_details(self) -> None:
        standings = self.contest.standings
        parts = (
            tables.as_text(tables.standings(standings)),
            tables.as_text(tables.efforts(standings)),
            tables.as_text(tables.cross_table(standings)),
            *self.contest.forfeits,
        )
        self.app.push_screen(Notice("Results", Content("\n\n".join(parts))))

    def action_leave(self) -> None:
        if self._latest.phase in (Phase.FINISHED, Phase.FAILED) or not self.contest.standings.games:
            self.app.pop_screen()
        else:
            self.confirm("Leave the arena", "Stop this tournament?", self.app.pop_screen)

    def _show(self) -> None:
        contest, standings = self.contest, self.contest.standings
        players, position = contest.showing
        state = (
            contest.showing,
            standings.games,
            contest.is_paused,
            str(contest.pace),
            self._latest,
        )
        if state == self._drawn:
            return
        self._drawn = state
        self._title_bar.show(f"Arena: {wording.game_title(position)}", str(contest.pace))
        self._board.show(position)
        self._players.show(players, None if position.outcome else position.turn, None)
        self._standings.refresh()
        total, forfeits = contest.tournament.game_count, sum(standings.forfeits)
        note = f"{wording.plural(forfeits, 'forfeit')}: Enter says why." if forfeits else ""
        status = job_status(
            self._latest,
            f"Game {min(standings.games + 1, total):,} of {total:,}…",
            Status(
                f"Finished: {standings.ranking()[0].spec} leads.",
                note or "Enter shows the details.",
                "-over",
            ),
            note,
        )
        is_held = contest.is_paused and self._latest.phase is Phase.THINKING
        self._status.show(Status("Paused.", "p resumes") if is_held else status)
