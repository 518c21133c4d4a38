"""The documentation's examples work, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from commands import json_of
from engines.records.formats import native

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_ci_runs_the_readmes_test_line():
    assert blocks("README.md", "sh")[1].strip() in (ROOT / ".ci" / "run").read_text()


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = "\n".join(blocks("docs/python.md", "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, {}, "docs/python.md", None, None)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted) == (0, (ROOT / "docs/python.md").read_text().count(">>> "))


def test_the_record_example():
    record = native.read(blocks("docs/records.md", "json")[0])
    assert (len(record.position.moves), record.outcome.reason) == (3, "resignation")


def test_the_guides_bot_beats_random_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "greedy.py").write_text(blocks("docs/bots.md", "python")[0])
    command = blocks("docs/bots.md", "sh")[0].splitlines()[1].removeprefix("inarow ")
    result = json_of(f"{command} --seed 1")
    assert result["forfeits"] == 0
    assert result["wins"] > 1.5 * result["losses"]
