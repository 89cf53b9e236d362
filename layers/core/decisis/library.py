"""Decisis as a Python library: the same logic and the same `decide` as the service, with no server."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from decisis import clock
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.content.models import split_manifest
from decisis.core.engine.bound_episode import BoundEpisode, has_times
from decisis.core.engine.decide import check_contract, decide
from decisis.core.engine.deferred_verdict import deferred_verdicts
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.result import Lazy, Result
from decisis.core.engine.result_columns import columns_of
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
from decisis.core.unknown import Unknown
from decisis.core.verdicts import Summary, Verdict
from decisis.importers.table_files import inline_tables
from decisis.library_inputs import Inputs, Payload, Rows, exact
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
    """Every subject is decided. A verdict's explanations are built when its `rules` are read."""

    def __init__(self, result: Result) -> None:
        self._result = result
        self.warnings: list[str] = result.warnings

    @cached_property
    def summary(self) -> Summary:
        return self._result.summary

    @cached_property
    def verdicts(self) -> Sequence[Verdict]:
        return Lazy(len(self._result.keys), partial(deferred_verdicts, self._result))

    def columns(self) -> dict[str, list[Any]]:
        """A list for each column of the CSV export, with an item for each subject."""
        return columns_of(self._result)


class App:
    """An app's compiled content. Threads may share it."""

    def __init__(self, logic: Logic, prepared: Mapping[str, Source] | None = None) -> None:
        self._logic = logic
        self._inputs = Inputs(logic)
        self._prepared = dict(prepared or {})
        self._any_time = None if _tells_time(logic) else clock.now()
        self.content_hash = logic.content_hash

    def with_reads(self, reads: Mapping[str, Rows] | None = None, /, **named: Rows) -> "App":
        """The same app with these reads' rows checked, typed and indexed once, for all its decisions."""
        given = self._inputs.sources({**(reads or {}), **named})
        prepared = {name: replace(source, prepared={}) for name, source in given.items()}
        bound = BoundEpisode(self._logic, Episode({}, clock.now(), prepared))
        for name in prepared:
            bound.settle(self._logic.reads[name])
            bound.sheet(name).refuse_repeated_key()
        return App(self._logic, self._prepared | prepared)

    def decide(
        self, payload: Payload, *, reads: Mapping[str, Rows] | None = None, now: str | None = None
    ) -> Decided:
        """`payload` is the run's input. `reads` gives the rows of the reads that are not of kind input."""
        logic = self._logic
        sources = self._prepared | self._inputs.sources(reads) if reads else self._prepared
        episode = self._inputs.episode(
            payload, sources, (now is None and self._any_time) or _checked_time(now)
        )
        check_contract(logic, episode)
        if logic.edition.counts_all_work:
            return Decided(decide(logic, episode))
        with guarded_by(ResourceGuard):
            return Decided(decide(logic, episode))


def load(source: str | os.PathLike[str] | Mapping[str, Any]) -> App:
    """Compile an app from its manifest: a YAML or JSON file, a folder with `app.yaml`, or a dict."""
    try:
        if isinstance(source, Mapping):
            document = inline_tables(exact(source, "The manifest"), Path())
        else:
            from decisis.files.documents import manifest_at, read_document

            manifest = manifest_at(Path(source))
            document = inline_tables(read_document(manifest.read_bytes(), manifest.name), manifest.parent)
        return App(compile_content(split_manifest(document).content))
    except Invalid as refusal:
        details = {"errors": [{"path": "content", "message": refusal.message}], **refusal.details}
        raise CompileError(refusal.reason, refusal.message, **details) from None


def evaluate(expression: str, variables: Mapping[str, Any] | None = None) -> Any:
    """The value of one expression, with numbers as `int` or `Decimal` and times as ISO 8601 text."""
    names = {"now": timestamp(clock.now()), **exact(variables or {}, "variables")}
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


def _tells_time(logic: Logic) -> bool:
    """Whether the time of a decision can bear on it. Asking the clock takes a tenth of a small one."""
    named = any("now" in expression.tree.names for expression in logic.expressions)
    return named or any(map(has_times, logic.reads.values()))


def _checked_time(now: str | None) -> str:
    try:
        return clock.now() if now is None else clock.stamp(timestamp(now))
    except (ValueError, TypeError, OverflowError):
        raise Invalid("invalid_input", "now: should be ISO 8601 text, like 2027-01-31T09:00:00Z.") from None
