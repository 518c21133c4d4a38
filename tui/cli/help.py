"""Commands whose help shows a flag as a flag, and a value by its name instead of its type."""

from typing import Any

from typer.core import TyperCommand, TyperGroup


def _without_types(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        name = parameter.metavar if parameter.param_type_name == "option" else None
        parameter.display_type_rich = lambda ctx, name=name: name
    return parameters


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))
