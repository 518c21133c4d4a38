"""Describes the public surface, so that a release's can be stored and later ones held to it."""

from typer.main import get_command


def commands(command=None, name="inarow"):
    """For each command: its arguments in order, and each flag with whether it takes a value."""
    from tui.cli.commands import cli

    command = command or get_command(cli)
    options = [one for one in command.params if one.param_type_name == "option"]
    found = {
        name: {
            "arguments": [one.required for one in command.params if one not in options],
            "flags": {flag: not one.is_flag for one in options for flag in one.opts},
        }
    }
    for word, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{name} {word}")
    return found


def json_keys(value, path=""):
    """Every key's path, as in `bots[].wins`."""
    if isinstance(value, list):
        return {key for item in value for key in json_keys(item, f"{path}[]")}
    if not isinstance(value, dict):
        return set()
    paths = {f"{path}.{key}".lstrip("."): item for key, item in value.items()}
    return set(paths).union(*(json_keys(item, inner) for inner, item in paths.items()))
