"""The two themes, and the colours that the boards paint with."""

from dataclasses import dataclass, replace
from typing import Any

from textual.app import App
from textual.theme import Theme


@dataclass(frozen=True)
class Palette:
    background: str
    surface: str
    raised: str
    text: str
    muted: str
    faint: str
    cross: str
    nought: str
    accent: str
    good: str
    bad: str
    wood: str
    grain: str
    black_stone: str = "#15130f"
    white_stone: str = "#fffdf6"
    stone_alert: str = "#f0453c"
    wood_text: str = "#553a16"
    wood_lit: str = "#0a3a85"
    wood_cursor: str = "#2569c9"
    cursor_grain: str = "#e6f0ff"
    wood_win: str = "#2f9155"
    wood_alert: str = "#b01e1e"
    wood_good: str = "#0f7a2a"
    wood_even: str = "#4a5878"


PALETTES = {
    "dark": Palette(
        background="#12151c",
        surface="#1b202b",
        raised="#2b3446",
        text="#dde3ee",
        muted="#8a95ab",
        faint="#414c63",
        cross="#62b6ff",
        nought="#ff8f70",
        accent="#f2c56b",
        good="#7fd69a",
        bad="#ff7085",
        wood="#c79c5c",
        grain="#9d763c",
    ),
    "light": Palette(
        background="#faf7f0",
        surface="#efe9dc",
        raised="#dfe9f5",
        text="#2a2f3a",
        muted="#69707f",
        faint="#bfb8a8",
        cross="#1668c4",
        nought="#cc4420",
        accent="#94620a",
        good="#1d7f45",
        bad="#c2283f",
        wood="#d4a968",
        grain="#a47c42",
    ),
}


# With sixteen colours the wood would round to white, and hide White's stones.
_SIXTEEN_COLOURS = {
    name: replace(
        palette,
        wood="#a08000",
        grain="#303030",
        wood_text="#101010",
        wood_lit="#0000a0",
        wood_cursor="#40e0ff",
        cursor_grain="#000000",
        wood_win="#40e040",
    )
    for name, palette in PALETTES.items()
}


def palette_of(app: App[Any]) -> Palette:
    has_sixteen = app.console.color_system == "standard" and not app.no_color
    palettes = _SIXTEEN_COLOURS if has_sixteen else PALETTES
    return palettes["dark" if app.current_theme.dark else "light"]


def _theme(name: str, palette: Palette) -> Theme:
    return Theme(
        name=name,
        dark=name == "dark",
        primary=palette.cross,
        secondary=palette.nought,
        accent=palette.accent,
        warning=palette.accent,
        success=palette.good,
        error=palette.bad,
        foreground=palette.text,
        background=palette.background,
        surface=palette.surface,
        panel=palette.raised,
        variables={
            "text-muted": palette.muted,
            "border-blurred": palette.faint,
            "block-cursor-background": palette.raised,
            "block-cursor-foreground": palette.text,
            "block-cursor-blurred-background": palette.raised,
            "footer-background": palette.surface,
            "footer-description-foreground": palette.muted,
            "scrollbar": palette.faint,
            "scrollbar-background": palette.background,
        },
    )


THEMES = [_theme(name, palette) for name, palette in PALETTES.items()]
