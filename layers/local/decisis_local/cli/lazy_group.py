"""The group of commands, which imports only the one that is called."""

import ast
import pkgutil
from importlib import import_module
from importlib.resources import files
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from decisis_local.cli import commands


def _modules() -> dict[str, str]:
    """By the command's name: `export_table` is `export-table`, and `import_` is `import`."""
    return {
        each.name.rstrip("_").replace("_", "-"): each.name for each in pkgutil.iter_modules(commands.__path__)
    }


def command_names() -> list[str]:
    return list(_modules())


def load_command(name: str) -> Any:
    app = typer.Typer(add_completion=False)
    app.command(name)(import_module(f"{commands.__name__}.{_modules()[name]}").command)
    return typer.main.get_command(app)


def _description(name: str) -> str | None:
    """The docstring of the module's `command`, read without importing it."""
    tree = ast.parse(files(commands).joinpath(f"{_modules()[name]}.py").read_bytes())
    [command] = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "command"]
    return ast.get_docstring(command)


class LazyGroup(TyperGroup):
    """Holds a name and a description for each command, which is all that `--help` and a typo need."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name in command_names():
            self.add_command(TyperCommand(name, help=_description(name)))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, load_command(name) if name else None, rest
