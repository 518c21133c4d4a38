"""The job that copies text."""

from dataclasses import dataclass

from tui.jobs.job import Bots, Job, JobMessage, Post


@dataclass
class TextCopied(JobMessage):
    is_confirmed: bool


class CopyJob(Job):
    """It copies to the system's clipboard, since many terminals ignore the OSC 52 that Textual
    sends.
    """

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def run(self, bots: Bots, post: Post) -> None:
        import pyperclip

        try:
            pyperclip.copy(self._text)
            post(TextCopied(pyperclip.paste() == self._text))
        except (pyperclip.PyperclipException, OSError):
            post(TextCopied(is_confirmed=False))
