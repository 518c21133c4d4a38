"""An import's report, for the app and the command."""

from engines.errors import printable
from engines.records.library.importing import ImportReport, endings
from tui.text.wording import plural


def summary(report: ImportReport) -> str:
    known = f"; {report.known:,} already there" if report.known else ""
    unread = f"; {len(report.unread):,} could not be read" if report.unread else ""
    return f"Added {plural(report.added, 'game')}{known}{unread}."


def sections(report: ImportReport) -> dict[str, list[str]]:
    assumed = [f"{plural(count, 'game')}: {text}" for text, count in report.assumed.most_common()]
    others = f"{plural(report.passed_over, 'file')} with an ending other than {' '.join(endings())}"
    found = {
        "Could not be read": report.unread,
        "Assumed": assumed,
        "Cut short": report.cut_short,
        "Passed over": [others] if report.passed_over else [],
    }
    return {title: list(map(printable, lines)) for title, lines in found.items() if lines}
