"""The time, as something that can be handed to code that must not read it for itself."""

import time
from datetime import datetime


class SystemTime:
    def seconds(self) -> float:
        """Return the seconds since some fixed moment.

        On Windows, `monotonic` ticks only every 16 ms.
        """
        return time.perf_counter()

    def date(self) -> str:
        return datetime.now().astimezone().isoformat(timespec="seconds")
