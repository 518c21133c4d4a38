"""Describes the public surface, so that a release's can be stored and later ones held to it."""

import dataclasses
import inspect

from typer.main import get_command


def parameters(function):
    """Each as its name, with a `*` if it must be passed by name and a `=` if it has a default."""
    return [
        f"{'*' * (one.kind is one.KEYWORD_ONLY)}{name}{'=' * (one.default is not one.empty)}"
        for name, one in inspect.signature(function).parameters.items()
        if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
    ]


def members(kind):
    """The public names that our own classes give it, and the parameters of its methods."""
    ours = [base for base in kind.__mro__ if base.__module__.split(".")[0] in ("engines", "tui")]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    found = dict.fromkeys(getattr(kind, "__dataclass_fields__", ()))
    for name in sorted(names):
        member = getattr(kind, name)
        found[name] = parameters(member) if inspect.isroutine(member) else None
    if dataclasses.is_dataclass(kind) or any("__init__" in vars(base) for base in ours):
        found["__init__"] = parameters(kind.__init__)
    return found


def describe(value):
    if inspect.isclass(value):
        return members(value)
    value = getattr(value, "py_func", value)
    return parameters(value) if inspect.isfunction(value) else None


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
