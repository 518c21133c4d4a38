"""The two themes, and the colours that the boards paint with."""

from dataclasses import dataclass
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
    stone_shade: str = "#7d7a72"
    stone_alert: str = "#f0453c"
    stone_cursor: str = "#2f8df5"
    wood_cursor: str = "#0b4f9e"
    wood_alert: str = "#b01e1e"
    wood_good: str = "#136b33"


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
        wood="#bd8f52",
        grain="#85602f",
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
        wood="#c99c5e",
        grain="#926b36",
    ),
}


def palette_of(app: App[Any]) -> Palette:
    return PALETTES["dark" if app.current_theme.dark else "light"]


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
