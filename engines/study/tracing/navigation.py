"""Where a jump from one step of a trace lands."""

from bisect import bisect_left, bisect_right

from engines.study.tracing.trace import Trace
from engines.textbook.events import BackedUp, CutOff, Entered


def over(trace: Trace, step: int, direction: int) -> int:
    """Return the step past the whole branch or simulation that lies next in this direction."""
    steps, last = trace.steps, len(trace.steps) - 1
    if ends := trace.simulation_ends:
        index = bisect_right(ends, step) if direction > 0 else bisect_left(ends, step) - 1
        return 0 if index < 0 else ends[min(index, len(ends) - 1)]
    opens, closes = (Entered, BackedUp) if direction > 0 else (BackedUp, Entered)
    if not (isinstance(steps[step], opens) and steps[step].path):
        step = max(0, min(last, step + direction))
    path = steps[step].path
    if not (isinstance(steps[step], opens) and path) or trace.algorithm == "neural":
        return step
    ahead = range(step, last + 1) if direction > 0 else range(step, -1, -1)
    found = (at for at in ahead if steps[at].path == path and isinstance(steps[at], closes))
    return next(found, ahead[-1])


def next_cutoff(trace: Trace, step: int) -> int | None:
    later = range(step + 1, len(trace.steps))
    return next((at for at in later if isinstance(trace.steps[at], CutOff)), None)
