import os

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
