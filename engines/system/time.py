"""The time, as something that can be handed to code that must not read it for itself."""

import time
from datetime import datetime


class SystemTime:
    def seconds(self) -> float:
        """Since some fixed moment."""
        return time.monotonic()

    def date(self) -> str:
        return datetime.now().astimezone().isoformat(timespec="seconds")
