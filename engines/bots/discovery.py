"""Finds the user's own bots: files in the bots folder, and engines named in the settings.

Nothing is run here. A bot file is only parsed, for its description and its games.
"""

import ast
import fnmatch
import re
import tomllib
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path

from engines.bots.catalog import BUILT_IN_BOTS, PROTOCOLS
from engines.bots.info import DEADLINE, BotInfo, Implementation
from engines.errors import BotSpecError, BotStartError, InputError, printable, quote
from engines.games import GAMES
from engines.system.files import config_folder, describe, names_in, read_text

_NAME = re.compile(r"\w[\w .+-]*")
_RESERVED = {"human", *(info.name for info in BUILT_IN_BOTS + PROTOCOLS)}


def bots_folder() -> Path:
    return config_folder() / "bots"


def settings_file() -> Path:
    return config_folder() / "settings.toml"


@dataclass
class Discovery:
    bots: dict[str, BotInfo] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def add(self, info: BotInfo, source: Path) -> None:
        if not _NAME.fullmatch(info.name):
            raise BotSpecError(f"{source}: {quote(info.name)} cannot be a bot's name")
        if info.name.lower() in _RESERVED or info.name.lower() in self.bots:
            raise BotSpecError(f"{source}: the name {info.name} is taken")
        self.bots[info.name.lower()] = info


def discover() -> Discovery:
    """One bad file or entry is reported, and does not hide the others."""
    found = Discovery()
    for file in _bot_files(found.problems):
        try:
            found.add(describe_file(file, file.stem), file)
        except InputError as error:
            found.problems.append(printable(str(error)))
    for name, entry in _engine_entries(found.problems).items():
        try:
            found.add(_describe_engine(name, entry), settings_file())
        except InputError as error:
            found.problems.append(printable(str(error)))
    return found


def _bot_files(problems: list[str]) -> list[Path]:
    try:
        names = fnmatch.filter(names_in(bots_folder()), "[!_.]*.py")
    except OSError as error:
        problems.append(printable(f"cannot read {describe(error)}"))
        return []
    return [bots_folder() / name for name in sorted(names)]


def describe_file(file: Path, name: str) -> BotInfo:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(file.read_bytes(), file)
    except OSError as error:
        raise BotStartError(f"cannot read {describe(error)}") from None
    except SyntaxError as error:
        raise BotStartError(f"{file}, line {error.lineno}: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise BotStartError(f"{file} is not Python source: {error}") from None
    classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
    choosers = [
        node for node in classes if "choose" in (getattr(part, "name", "") for part in node.body)
    ]
    summary, games = ast.get_docstring(module), list(GAMES)
    if choosers:
        summary = ast.get_docstring(choosers[-1]) or summary
        games = _declared_games(choosers[-1], file) or games
    return BotInfo(
        name,
        printable((summary or f"Your bot in {file.name}.").splitlines()[0]),
        dict.fromkeys(games, Implementation("outside.user:UserBot")),
        {"deadline": DEADLINE},
        can_be_hurried=False,
        file=file,
        extras="",
    )


def _declared_games(bot_class: ast.ClassDef, file: Path) -> list[str] | None:
    for statement in bot_class.body:
        match statement:
            case ast.Assign([ast.Name("games")], ast.List(items) | ast.Tuple(items)):
                games = [str(item.value) for item in items if isinstance(item, ast.Constant)]
                if unknown := [game for game in games if game not in GAMES]:
                    raise BotSpecError(f"{file}: unknown game {quote(unknown[0])}")
                return games
    return None


def _engine_entries(problems: list[str]) -> dict[str, object]:
    path = settings_file()
    try:
        entries = tomllib.loads(read_text(path)).get("engines", {}) if path.exists() else {}
    except OSError as error:
        problems.append(printable(f"cannot read {describe(error)}"))
        return {}
    except InputError as error:
        problems.append(printable(str(error)))
        return {}
    except ValueError as error:
        advice = " Put a path with backslashes in single quotes." * (
            "\\" in str(error) or "hex" in str(error)
        )
        problems.append(printable(f"{path}: {error}.{advice}"))
        return {}
    if not isinstance(entries, dict):
        problems.append(f"{path}: engines must be a table, as in [engines.NAME]")
        return {}
    return entries


def _describe_engine(name: str, entry: object) -> BotInfo:
    protocols = {info.name: info for info in PROTOCOLS}
    values = dict(entry) if isinstance(entry, dict) else {}
    if isinstance(values.get("info"), dict):
        values |= {f"info.{key}": value for key, value in values.pop("info").items()}
    presets = {key: str(value) for key, value in values.items()}
    protocol = protocols.get(presets.pop("protocol", "").lower())
    if protocol is None or "path" not in presets:
        raise BotSpecError(
            f"{settings_file()}: the engine {quote(name)} needs a path, "
            f"and a protocol of {' or '.join(protocols)}"
        )
    summary = printable(f"An outside engine: {presets['path']}")
    return replace(protocol, name=name, summary=summary, presets=presets)
