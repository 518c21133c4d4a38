"""The docs' example of a new game is installed, and then works with no change to inarow."""

import os
import subprocess
import sys
from pathlib import Path

from engines.search.compiler import cache

TESTS = Path(__file__).parent


def test_a_package_of_its_own_adds_a_game(tmp_path):
    install = "-m pip install --quiet --no-index --no-deps --no-build-isolation --target"
    package = TESTS.parent / "docs" / "connect-four"
    subprocess.run([sys.executable, *install.split(), tmp_path / "site", package], check=True)
    paths = os.pathsep.join(map(str, (tmp_path / "site", TESTS.parent)))
    own = {"PYTHONPATH": paths, cache.FOLDER_VARIABLE: str(tmp_path / "kernels")}
    tour = subprocess.run([sys.executable, TESTS / "connect_four_tour.py"], env=os.environ | own)
    assert tour.returncode == 0
