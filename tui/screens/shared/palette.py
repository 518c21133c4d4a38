"""The command palette."""

from textual.command import CommandPalette
from textual.events import Click
from textual.message import Message
from textual.widgets import Input, OptionList

_ANSWERS = (OptionList.OptionSelected, Input.Submitted, Click)


class Palette(CommandPalette):
    """Textual's own closes twice, and so crashes, when two clicks or keys arrive together."""

    async def _on_message(self, message: Message) -> None:
        if self.is_active or not isinstance(message, _ANSWERS):
            await super()._on_message(message)
