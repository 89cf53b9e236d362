"""Finds the commands, and turns refusals into messages and exit codes."""

import io
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import distributions
from typing import Annotated

import typer

from decisis.core.language.guard import guarded_by
from decisis.core.refusals import Refusal
from decisis.resource_guard import ResourceGuard
from decisis_local.cli import exits, terminal
from decisis_local.cli.lazy_group import LazyGroup


def _show_version(wanted: bool) -> None:
    if wanted:
        print("decisis", next((each.version for each in distributions(name="decisis")), "(not installed)"))
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Versioned decision apps whose every run is frozen, journaled and sealed."""


def build_app() -> typer.Typer:
    return typer.Typer(
        cls=LazyGroup,
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with guarded_by(ResourceGuard):
            build_app()(list(arguments), prog_name="decisis")
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else str(error)
        _refuse(Refusal("system_error", cause), "--json" in arguments)
    except Refusal as refusal:
        _refuse(refusal, "--json" in arguments)


def _messages(refusal: Refusal) -> Iterator[str]:
    """The refusal's own message is that of its first error, or of the gate's first finding."""
    yield refusal.message
    for error in refusal.details.get("errors", [])[1:]:
        yield f"{error['path']}: {error['message']}"
    if findings := refusal.details.get("findings"):
        from decisis.core.compare.acceptance import Mismatch  # Most commands need none of this.

        for position, finding in enumerate(findings):
            if position:
                yield finding["message"]
            for case in map(Mismatch.model_validate, finding["mismatches"]):
                yield "The case '{}' expects {}, and the draft gives {}.".format(case.label, *case.in_words())


def _refuse(refusal: Refusal, as_json: bool) -> None:
    for message in _messages(refusal):
        terminal.complain("error", message)
    if as_json:
        terminal.print_json(
            {"error": {**refusal.details, "reason": refusal.reason, "message": refusal.message}}
        )
    sys.exit(exits.code_for(refusal))
