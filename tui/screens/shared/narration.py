"""What the status line says about a job."""

from tui.jobs.job import CompileProgressed, JobFailed, JobFinished, JobMessage
from tui.text import tables, wording
from tui.widgets.status_line import Status

_BAR_WIDTH = 12


def compiling(what: str, progress: CompileProgressed) -> Status:
    bar = tables.bar(progress.share, 1, _BAR_WIDTH).replace(" ", "·")
    detail = f"{bar} {progress.share:.0%}  Only the first time."
    return Status(
        f"Compiling{f' {what}' if what else ''}…", detail, busy_since=progress.job.started
    )


def job_status(latest: JobMessage, doing: str, done: Status, detail: str = "") -> Status:
    match latest:
        case CompileProgressed():
            return compiling("", latest)
        case JobFailed(error):
            return Status("Failed.", wording.failure(error), "-error")
        case JobFinished():
            return done
    return Status(doing, detail, busy_since=latest.job.started)
