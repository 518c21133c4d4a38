"""Drives the app by its keys."""

import asyncio
import threading
from contextlib import asynccontextmanager

from textual import events

from engines import SearchResult, new_game
from engines.games import format_moves
from engines.records import HUMAN, GameRecord
from tui.app import InarowApp


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def match(self):
        return self.app.screen.match

    @property
    def players(self):
        return self.match.record.players

    @property
    def moves(self):
        return format_moves(self.match.position.moves)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def notices(self):
        return " ".join(notice.message for notice in self.app._notifications)

    async def press(self, keys):
        """Unlike the pilot's own, this does not wait for the processor to fall idle."""
        for key in keys.split():
            self.app.post_message(events.Key(key, {"slash": "/", "space": " "}.get(key)))
        await self.settle()

    async def settle(self):
        await self.pilot.pause(0.002)
        async with asyncio.timeout(120):
            # Textual lays nothing out for a moment after a change of mode.
            while not self.app.key_queue.is_idle or self.app._batch_count:
                await asyncio.sleep(0.002)
        await self.pilot.pause(0.002)

    async def type_move(self, text):
        await self.press(f"slash {' '.join(text)} enter")

    async def command(self, keys):
        """Press a command's key, with Enter if the letter is a column's and so waits."""
        for key in keys.split():
            await self.press(key)
            if getattr(self.app.focused, "was_begun", False):
                await self.press("enter")

    async def choose_on_menu(self, label, then="enter"):
        menu = self.app.screen.query_one("Menu")
        for _ in range(menu.option_count):
            if label in str(menu.highlighted_option.prompt):
                return await self.press(then)
            await self.press("down")
        raise AssertionError(f"no {label} at:\n{self.text}")

    async def until(self, condition):
        try:
            async with asyncio.timeout(90):
                while not condition():
                    await asyncio.sleep(0.01)
        except TimeoutError:
            raise AssertionError(f"gave up waiting at:\n{self.text}") from None
        await self.settle()

    async def until_shown(self, text):
        await self.until(lambda: text in self.text)


@asynccontextmanager
async def running(
    game=None, players=(HUMAN, HUMAN), moves="", screen=(80, 24), app=None, terms=None, **options
):
    opening = game and GameRecord(new_game(game, **options).play_all(moves), players, **terms or {})
    app = app or InarowApp(opening, seed=1)
    async with app.run_test(size=screen, notifications=True) as pilot:
        driver = Driver(app, pilot)
        await driver.until_shown("Quit")
        yield driver


class HeldBot:
    """Thinks until it is stopped or released, and then plays the first legal move."""

    def __init__(self):
        self.release = threading.Event()
        self.started = self.returned = 0

    @property
    def is_thinking(self):
        return self.started > self.returned

    def choose(self, position, limit, stop, on_progress):
        self.started += 1
        result = SearchResult(position.legal_moves()[0], depth=7, nodes=4321, score=0.25)
        on_progress(result)
        while not (stop.wait(0.005) or self.release.is_set()):
            pass
        self.returned += 1
        return result

    def prepare(self, position, stop):
        pass

    def close(self):
        pass
