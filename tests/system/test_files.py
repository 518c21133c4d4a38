import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from engines.system.files import write_atomically


def test_writing_through_a_link_keeps_the_link_and_the_files_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_only_a_plain_file_is_replaced(tmp_path, make):
    make(tmp_path / "other")
    with pytest.raises(OSError, match="not a file"):
        write_atomically(tmp_path / "other", b"")
    assert not (tmp_path / "other").is_file()


def test_the_longest_name_can_be_written(tmp_path):
    write_atomically(tmp_path / ("x" * 255), b"long")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"long"]


def test_windows_is_given_a_moment_to_let_go_of_a_file(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError()] * 2

    def refuse_twice(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse_twice)
    monkeypatch.setattr("engines.system.files.sys", SimpleNamespace(platform="win32"))
    write_atomically(tmp_path / "open", b"new")
    assert (tmp_path / "open").read_bytes() == b"new"
