"""Decisis: versioned decision apps whose every run is frozen, journaled and sealed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from decisis.core.refusals import Refusal
    from decisis.library import App, CompileError, Decided, Indeterminate, evaluate, load

__all__ = ["App", "CompileError", "Decided", "Indeterminate", "Refusal", "evaluate", "load"]


def __getattr__(name: str) -> object:
    """Every Lambda function imports this package, and few of them need the language."""
    if name not in __all__:
        raise AttributeError(f"module 'decisis' has no attribute '{name}'")
    from importlib import import_module

    return getattr(import_module("decisis.core.refusals" if name == "Refusal" else "decisis.library"), name)
