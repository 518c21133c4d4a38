"""Child processes that run our own modules, and that never outlive their parent."""

import os
import sys
import threading
from pathlib import Path


def module_command(module: str, *arguments: str) -> list[str]:
    # Without -P, a folder named `engines` in the user's working directory would be imported.
    return [sys.executable, "-P", "-m", module, *arguments]


def module_environment() -> dict[str, str]:
    """Lets the child find this very copy of the package, installed or not."""
    paths = [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH", "")]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}


def exit_with_parent() -> None:
    """End this process when its standard input closes, as it does however the parent dies."""

    def watch() -> None:
        while os.read(0, 1024):
            pass
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
