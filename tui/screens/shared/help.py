"""Help and commands, written from the bindings so that they cannot fall behind them."""

from collections.abc import Iterator

from textual.app import SystemCommand
from textual.binding import Binding
from textual.content import Content

from engines import Position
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
    """The rules and the main keys fill the first page. The rest is there for whoever scrolls."""
    bindings = {
        one.id: (node, one) for node, one in screen.own_bindings() if screen.works_here(one)
    }
    main = [bindings.pop(name)[1] for name in screen.main_ids() if name in bindings]
    blocks = [[Content(intro)]] if (intro := screen.help_intro()) else []
    extras = [_entry(*extra) for extra in screen.extra_keys()]
    blocks.append([_heading("The main keys"), *_columns(screen, main), *extras])
    headings: dict[object, str] = {
        screen: "More keys",
        screen.tools: "Tools",
        screen.app: "Everywhere",
    }
    groups: dict[str, list[Binding]] = {heading: [] for heading in headings.values()}
    for node, binding in bindings.values():
        groups[headings.get(node, headings[screen])].append(binding)
    blocks += [
        [_heading(name), *_columns(screen, group)] for name, group in groups.items() if group
    ]
    if screen.tools is not None:
        blocks.append([_heading("Words"), *_words(screen.tools.board.position)])
    return Notice("Help", Content("\n\n").join(Content("\n").join(block) for block in blocks))


def _heading(text: str) -> Content:
    return Content.styled(text, "bold underline")


def _entry(keys: str, meaning: str) -> Content:
    return Content.assemble(fit(keys, _KEY_WIDTH, "bold $accent"), meaning)


def _columns(screen: AppScreen, bindings: list[Binding]) -> list[Content]:
    def keys_of(binding: Binding) -> str:
        first, *others = map(screen.key_text, binding.key.split(",")[:2])
        short_ones = (key for key in others if len(key) == 1 or key == "space")
        return binding.key_display or " ".join([first, *short_ones])

    entries = [
        _entry(keys_of(one), one.tooltip or one.description).truncate(_COLUMN_WIDTH, pad=True)
        for one in bindings
    ]
    half = (len(entries) + 1) // 2
    return [Content("").join(entries[row::half]) for row in range(half)]


def _words(position: Position) -> Iterator[Content]:
    from engines.study.lessons import glossary

    for term, meaning in glossary(position.game, position.rule).items():
        yield Content.assemble((term, "bold"), f": {meaning}")
