"""Help and commands, written from the bindings so that they cannot fall behind them."""

from collections.abc import Iterator

from textual.app import SystemCommand
from textual.binding import Binding
from textual.content import Content

from tui.screens.shared.base import AppScreen
from tui.screens.shared.dialogs import Notice
from tui.widgets.panels import fit

_KEY_WIDTH, _COLUMN_WIDTH = 10, 35


def commands_of(screen: AppScreen) -> Iterator[SystemCommand]:
    """Yield a screen's bindings as commands for the palette."""
    for node, binding in screen.own_bindings():
        if node in (screen.tools, screen, screen.app) and binding.id != "app.palette":
            key = screen.key_text(binding.key.split(",")[0])
            title = binding.tooltip or binding.description
            yield SystemCommand(title, f"Key: {key}", screen.runner_of(node, binding))


def help_for(screen: AppScreen) -> Notice:
    def keys_of(binding: Binding) -> str:
        if binding.key_display:
            return binding.key_display
        first, *others = map(screen.key_text, binding.key.split(",")[:2])
        return " ".join([first, *(key for key in others if len(key) == 1 or key == "space")])

    def entry(keys: str, meaning: str) -> Content:
        return Content.assemble(fit(keys, _KEY_WIDTH, "bold $accent"), meaning)

    entries = [
        entry(keys_of(binding), binding.tooltip or binding.description).truncate(
            _COLUMN_WIDTH, pad=True
        )
        for _, binding in screen.own_bindings()
    ]
    half = (len(entries) + 1) // 2
    lines = [Content("").join(entries[row::half]) for row in range(half)]
    lines[:0] = [entry(*extra) for extra in screen.extra_keys()]
    intro = [Content(screen.help_intro()), Content("")] if screen.help_intro() else []
    return Notice("Help", Content("\n").join(intro + lines))
