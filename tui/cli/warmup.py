"""`inarow warmup`."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

from engines.bots.compiling import CompileJob, all_jobs
from engines.search.compiler import cache
from tui.cli import options
from tui.cli.output import print_json, print_table, progress_bar


def warmup(as_json: options.AsJson = False) -> None:
    """Compile every bot now, as before a tournament."""
    if not cache.is_lasting():
        raise OSError(f"cannot write to {cache.preferred_folder()}, so nothing compiled would last")
    jobs = all_jobs()
    with progress_bar() as progress, ThreadPoolExecutor(os.cpu_count()) as pool:
        task = progress.add_task("Compiling", total=len(jobs))

        def compile_one(job: CompileJob) -> float | None:
            started, was_ready = time.perf_counter(), job.is_done
            job.run()
            progress.advance(task)
            return None if was_ready else time.perf_counter() - started

        seconds = dict(zip((job.engine for job in jobs), pool.map(compile_one, jobs), strict=True))
    if failed := [job for job in jobs if not job.is_done]:
        raise OSError(
            f"{failed[0].engine} was not compiled: the disk may be full, or "
            f"`inarow move {failed[0].game} --bot {failed[0].bot}` shows the cause"
        )
    if as_json:
        print_json(seconds)
    else:
        rows = (
            (engine, "ready" if took is None else f"{took:.1f} s")
            for engine, took in seconds.items()
        )
        print_table(("Engine", "Compiled in"), rows)
