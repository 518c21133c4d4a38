"""A program written against 53318ad keeps working."""

import importlib
import json

import pytest

import surface
from commands import output_of
from positions import DATA


def released(name):
    return json.loads((DATA / "53318ad" / name).read_text())


def accepts(now, then):
    """Whether every call that fitted the old parameters fits the new ones."""
    if then is None:
        return True
    by_place = [name for name in then if name[0] != "*"]
    in_place = [name.rstrip("=") for name in now[: len(by_place)]]
    required, was_required = (
        {name.lstrip("*") for name in names if name[-1] != "="} for names in (now, then)
    )
    return (
        in_place == [name.rstrip("=") for name in by_place]
        and {name.strip("*=") for name in then} <= {name.strip("*=") for name in now}
        and required <= was_required
    )


def test_every_public_name_takes_its_old_arguments():
    broken = []
    for path, then in released("python.json").items():
        module, name = path.split(":")
        now = surface.describe(getattr(importlib.import_module(module), name))
        if isinstance(then, dict):
            broken += [
                f"{path}.{key}"
                for key in then
                if key not in now or not accepts(now[key], then[key])
            ]
        elif not accepts(now, then):
            broken.append(path)
    assert broken == []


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
