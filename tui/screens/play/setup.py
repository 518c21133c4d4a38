"""Who plays, and under which options."""

from functools import partial

from engines.games import GAMES, Game
from engines.play.dealing import opened
from engines.records import GameRecord
from tui.screens.play.fields import (
    LAST_SET_UP,
    TWO_PLAYERS,
    chosen_match,
    describe_match,
    match_fields,
    two_player_fields,
)
from tui.screens.shared.form import FormScreen
from tui.services import Services


class _MatchForm(FormScreen):
    @property
    def game(self) -> Game:
        raise NotImplementedError

    def help_intro(self) -> str:
        return self.game.how_to_play

    def summary(self) -> str:
        return describe_match(self._record)

    def on_form_changed(self) -> None:
        self.services.expect_bots([*self._record.players, "master"], self.game.name)

    def start(self) -> None:
        self.services.remember(LAST_SET_UP, {"form": self.section})
        self.services.navigator.start_match(opened(self._record, self.services.random))

    @property
    def _record(self) -> GameRecord:
        return chosen_match(self.game, self.form.values)


class SetupScreen(_MatchForm):
    def __init__(self, services: Services, game: Game) -> None:
        fields = partial(match_fields, game)
        super().__init__(services, game.title, game.name, "Players and options", fields)

    @property
    def game(self) -> Game:
        return GAMES[self.section]


class TwoPlayersScreen(_MatchForm):
    def __init__(self, services: Services) -> None:
        super().__init__(services, "Two players", TWO_PLAYERS, "At one keyboard", two_player_fields)

    @property
    def game(self) -> Game:
        return GAMES[self.form.values["game"]]
