"""The commands, flags and JSON keys of 53318ad are still there."""

import json

import pytest

import surface
from commands import output_of
from positions import DATA


def released(name):
    return json.loads((DATA / "53318ad" / name).read_text())


def test_every_command_takes_its_old_arguments_and_flags():
    now = surface.commands()
    for name, then in released("commands.json").items():
        assert now[name]["arguments"] == then["arguments"], name
        assert now[name]["flags"].items() >= then["flags"].items(), name


@pytest.mark.parametrize("command", released("json_keys.json"))
def test_every_json_key_is_still_printed(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text("b2 b3 a3 c1 a1 a2 c3")
    assert surface.json_keys(json.loads(output_of(command))) >= set(
        released("json_keys.json")[command]
    )
