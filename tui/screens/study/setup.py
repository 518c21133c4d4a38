"""The ways into the study room from the menu: a board to study, and which puzzles to solve."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

from engines.games import GAMES
from engines.records import GameRecord
from engines.records.record import UNKNOWN
from engines.study.puzzles.own import OWN
from engines.study.puzzles.puzzle import Puzzle, shipped
from tui.screens.shared import choices
from tui.screens.shared.form import FormScreen
from tui.screens.study.analysis import AnalysisScreen
from tui.screens.study.editor import EditorScreen
from tui.screens.study.puzzles import PuzzleScreen
from tui.services import Services
from tui.text import wording
from tui.widgets.form import Choice, Field, Form

_ANY = "any"
_TOOLS = (
    Choice("board", "Analysis board", "Play both sides' moves, with variations and comments."),
    Choice("editor", "Position editor", "Place and lift pieces; then analyse, play or copy it."),
    Choice("saved", "A saved study", "The library keeps every study that you have begun."),
)


def _study_fields(values: Mapping[str, str]) -> Iterator[Field]:
    yield Field("tool", "Open", _TOOLS, _TOOLS[0].value)
    if values["tool"] != "saved":
        yield choices.game_field(choices.game_to_study())
        yield from choices.option_fields(GAMES[values["game"]])


class StudySetupScreen(FormScreen):
    def __init__(self, services: Services) -> None:
        super().__init__(services, "Study", "study", "What to study", _study_fields)

    def summary(self) -> str:
        return self.form.chosen(self.form.fields[0]).label

    def start(self) -> None:
        values = self.form.values
        if values["tool"] == "saved":
            self.services.navigator.open_library(shows_studies=True)
            return
        start = choices.chosen_start(GAMES[values["game"]], values)
        if values["tool"] == "editor":
            self.app.push_screen(EditorScreen(self.services, start))
        else:
            record = GameRecord(start, (UNKNOWN, UNKNOWN))
            self.app.push_screen(AnalysisScreen(self.services, record, has_cursor=True))


def _fits(values: Mapping[str, str], puzzle: Puzzle) -> bool:
    return values["rule"] in (_ANY, puzzle.rule) and values["theme"] in (_ANY, *puzzle.themes)


def _puzzle_fields(services: Services, values: Mapping[str, str]) -> Iterator[Field]:
    yield choices.game_field(choices.game_to_study())
    game = GAMES[values["game"]]
    puzzles = [*services.puzzles.standing(game.name).own, *shipped(game.name)]
    rules = [
        Choice(rule, rule, about)
        for rule, about in game.rules.items()
        if any(one.rule == rule for one in puzzles)
    ]
    yield Field("rule", "Rule", [Choice(_ANY, _ANY, "Each puzzle says its rule."), *rules], _ANY)
    counts = Counter(
        theme for one in puzzles if values["rule"] in (_ANY, one.rule) for theme in one.themes
    )
    themes = [
        Choice(theme, theme, f"{wording.plural(counts[theme], 'puzzle')}.")
        for theme in sorted(counts, key=lambda theme: (theme != OWN, theme))
    ]
    about = "Puzzles near your rating, and now and then a mistake from a game that you reviewed."
    yield Field("theme", "Theme", [Choice(_ANY, _ANY, about), *themes], _ANY)


class PuzzleSetupScreen(FormScreen):
    def __init__(self, services: Services) -> None:
        super().__init__(
            services, "Puzzles", "puzzles", "Which puzzles", partial(_puzzle_fields, services)
        )

    def on_screen_resume(self) -> None:
        self.post_message(Form.Changed())

    def summary(self) -> str:
        standing = self.services.puzzles.standing(self.form.values["game"])
        solved = f"{len(standing.solved):,} solved"
        return f"Rating {standing.rating.value:.0f} · {solved} · best streak {standing.best_streak}"

    def on_form_changed(self) -> None:
        self.services.expect_bots(["master"], self.form.values["game"])

    def start(self) -> None:
        game, fits = self.form.values["game"], partial(_fits, dict(self.form.values))
        first = self.services.puzzles.standing(game).next_puzzle(
            game, fits, [], self.services.random
        )
        if first is None:
            self.notify("There is no such puzzle. Review a game, and its mistakes become some.")
        else:
            self.app.push_screen(PuzzleScreen(self.services, first, fits))
