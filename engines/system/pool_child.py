"""A worker process of the pool. It is sent the work, and then one task after another."""

import sys
import traceback

from engines.system.pool import pack, unpack
from engines.system.processes import take_standard_streams


def _serve() -> None:
    requests, replies = take_standard_streams()
    work = unpack(requests.readline())
    for line in requests:
        try:
            result = work(unpack(line))
        except Exception as error:
            error.add_note(traceback.format_exc())
            result = error
        print(pack(result), file=replies, flush=True)
    if hasattr(work, "close"):
        work.close()
    sys.stderr.flush()


if __name__ == "__main__":
    _serve()
