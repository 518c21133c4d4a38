"""The help screen, written from the bindings so that it cannot fall behind them."""

from collections.abc import Iterator

from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode

from tui.screens.base import AppScreen
from tui.screens.dialogs import Notice
from tui.widgets.panels import fit

_KEY_WIDTH, _COLUMN_WIDTH = 10, 35


def described_bindings(screen: AppScreen) -> Iterator[tuple[DOMNode, Binding]]:
    """Our own bindings, which all have ids, from the focused widget out to the app."""
    for node in (screen.focused or screen).ancestors_with_self:
        for owner in reversed(type(node).__mro__):
            for binding in vars(owner).get("BINDINGS", ()):
                if owner.__module__.startswith("tui.") and binding.id:
                    yield node, binding


def help_for(screen: AppScreen) -> Notice:
    def keys_of(binding: Binding) -> str:
        single = (Binding(key, binding.action) for key in binding.key.split(",")[:2])
        return " ".join(map(screen.app.get_key_display, single))

    def entry(keys: str, meaning: str) -> Content:
        return Content.assemble(fit(keys, _KEY_WIDTH, "bold $accent"), meaning)

    entries = [
        entry(keys_of(binding), binding.tooltip or binding.description).truncate(
            _COLUMN_WIDTH, pad=True
        )
        for _, binding in described_bindings(screen)
    ]
    half = (len(entries) + 1) // 2
    lines = [Content("").join(entries[row::half]) for row in range(half)]
    lines += [entry(*extra) for extra in screen.extra_keys()]
    intro = [Content(screen.help_intro()), Content("")] if screen.help_intro() else []
    return Notice("Help", Content("\n").join(intro + lines))
