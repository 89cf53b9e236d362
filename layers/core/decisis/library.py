"""Decisis as a Python library: the same logic and the same `decide` as the service, with no server."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from decisis import clock
from decisis.core import codec
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.content.models import split_manifest
from decisis.core.engine.bound_episode import input_table
from decisis.core.engine.decide import Memo, check_input, decide
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.result import Result
from decisis.core.language.cell_reads import Witness
from decisis.core.language.checker import Checker
from decisis.core.language.evaluator import Environment, Evaluator
from decisis.core.language.guard import guarded_by
from decisis.core.language.parser import parse
from decisis.core.language.syntax import Mistake
from decisis.core.language.times import timestamp
from decisis.core.language.trail import cause
from decisis.core.language.values import as_json
from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion
from decisis.core.unknown import Unknown
from decisis.core.verdicts import Summary, Verdict
from decisis.resource_guard import ResourceGuard


class CompileError(Invalid):
    """An expression or an app is not valid. `details["errors"]` lists each mistake with its place."""


class Indeterminate(Exception):
    """An expression has no value for these variables: `reason` says why, and `field` where."""

    def __init__(self, reason: str, field: str | None, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.field = field


class Decided:
    """Every subject is decided and counted. Explanations are built as `verdicts` are read."""

    def __init__(self, result: Result) -> None:
        self.summary: Summary = result.summary
        self.verdicts: Sequence[Verdict] = result.verdicts
        self.warnings: list[str] = result.warnings


class App:
    """An app's compiled content. Threads may share it."""

    def __init__(self, logic: Logic) -> None:
        self._logic = logic
        self.content_hash = logic.content_hash

    def decide(
        self,
        payload: Mapping[str, Any] | bytes | str,
        *,
        reads: Mapping[str, Sequence[Mapping[str, Any]]] | None = None,
        now: str | None = None,
    ) -> Decided:
        """`payload` is the run's input. `reads` gives the rows of the reads that are not of kind input."""
        document = _exact(payload, "The input")
        if not isinstance(document, dict):
            raise Invalid("invalid_input", "input: should be an object.")
        episode = Episode(document, _checked_time(now), self._sources(_exact(reads or {}, "reads")))
        memo = Memo()
        check_input(self._logic, episode, memo)
        with guarded_by(ResourceGuard):
            return Decided(decide(self._logic, episode, memo))

    def _sources(self, given: dict[str, Any]) -> dict[str, Source]:
        reads = self._logic.reads
        if strays := [name for name in given if name not in reads]:
            name = strays[0]
            raise Invalid(
                "invalid_input", f"reads.{name}: the app has no such read.{suggestion(name, list(reads))}"
            )
        for name, read in reads.items():
            if read.kind != "input" and name not in given:
                raise Invalid("invalid_input", f"reads.{name}: is missing. Pass its rows as `reads`.")
        return {name: Source(input_table(given, name, "reads"), f"input:{name}") for name in given}


def load(source: str | os.PathLike[str] | Mapping[str, Any]) -> App:
    """Compile an app from its manifest: a YAML or JSON file, a folder with `app.yaml`, or a dict."""
    try:
        if isinstance(source, Mapping):
            document = _exact(source, "The manifest")
        else:
            from decisis.files.documents import manifest_at, read_document

            manifest = manifest_at(Path(source))
            document = read_document(manifest.read_bytes(), manifest.name)
        return App(compile_content(split_manifest(document).content))
    except Invalid as refusal:
        details = {"errors": [{"path": "content", "message": refusal.message}], **refusal.details}
        raise CompileError(refusal.reason, refusal.message, **details) from None


def evaluate(expression: str, variables: Mapping[str, Any] | None = None) -> Any:
    """The value of one expression, with numbers as `int` or `Decimal` and times as ISO 8601 text."""
    names = {"now": timestamp(clock.now()), **_exact(variables or {}, "variables")}
    try:
        tree = parse(expression)
        Checker().check(tree, dict.fromkeys(names))
    except Mistake as mistake:
        raise CompileError(
            "invalid_expression", str(mistake), errors=[mistake.located("expression")]
        ) from None
    for tracing in (False, True):
        value = Evaluator(
            Environment(names.__getitem__, Witness({}, rated=False), tracing=tracing), 1, {}
        ).run(tree)
        result = value.column.at(0)
        if not isinstance(result, Unknown):
            return as_json(result)
    raise Indeterminate(result.reason, result.field, cause(result))


def _checked_time(now: str | None) -> str:
    try:
        return clock.now() if now is None else clock.stamp(timestamp(now))
    except (ValueError, TypeError, OverflowError):
        raise Invalid("invalid_input", "now: should be ISO 8601 text, like 2027-01-31T09:00:00Z.") from None


def _exact(value: Any, what: str) -> Any:
    """Python values take the way of a request, through JSON, which reads a float by its repr."""
    try:
        if isinstance(value, str):
            value = value.encode()
        return codec.decode(value if isinstance(value, bytes) else codec.encode(value), what)
    except (TypeError, ValueError, RecursionError) as error:
        raise Invalid("invalid_input", f"{what} cannot be written as JSON: {error}") from None
