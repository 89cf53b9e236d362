"""Unsaved content, tried on a sample: how many subjects pass each card, and which columns are not there."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from pydantic import Field

from decisis.core.access import Caller
from decisis.core.engine.decide import Result, decide
from decisis.core.refusals import Invalid, TooLarge
from decisis.core.shapes import Shape, StrictInput
from decisis.core.verdicts import FAILED, INDETERMINATE, RuleCounts, RuleOutcome, Summary, TableCounts
from decisis.features.apps.models import App
from decisis.features.datasets.files import File
from decisis.features.editing.absent_columns import AbsentColumn, absent_columns
from decisis.features.editing.profiles import Profile, profile
from decisis.features.editing.samples import of_file, of_runs, with_todays_sources
from decisis.features.trust.candidate import Candidate
from decisis.store.reader import Reader

_MOST_WARNINGS = 20


class PreviewRequest(StrictInput):
    content: dict[str, Any]
    upload_id: str | None = None
    profiles: bool = False


class SampleRun(Shape):
    id: str
    created_at: str
    file_name: str | None


class Example(Shape):
    """The first subject that a card fails, or cannot decide."""

    rule_id: str
    outcome: RuleOutcome
    subject_key: str | None
    explanation: str


class Preview(Shape):
    """`summary` is null where there is no sample, or a `problem` keeps the content from deciding it."""

    runs: list[SampleRun] = Field(default_factory=list)
    summary: Summary | None = None
    examples: list[Example] = Field(default_factory=list)
    problem: str | None = None
    absent_columns: list[AbsentColumn] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    profiles: dict[str, Profile] = Field(default_factory=dict)
    """By read, and under `input` that of single decisions' inputs."""


def preview(reader: Reader, caller: Caller, app: App, request: PreviewRequest) -> Preview:
    logic = Candidate.of_content(reader, caller, app, request.content).logic
    file = File.uploaded(reader, request.upload_id) if request.upload_id else None
    found = Preview()
    try:
        if (sample := of_file(file, logic) if file else of_runs(reader, app, logic)) is None:
            return found
        found.runs = [SampleRun.model_validate(run, from_attributes=True) for run in sample.runs]
        tables = sample.given_tables(logic)
        found.profiles = {name: profile(table) for name, table in tables.items() if request.profiles}
        found.absent_columns = list(absent_columns(logic, tables))
        episodes = [with_todays_sources(reader, app, logic, each) for each in sample.episodes]
        outside = {name: each.table for name, each in episodes[0].reads.items() if name not in tables}
        found.absent_columns += absent_columns(logic, outside)
        results = [decide(logic, episode) for episode in episodes]
    except (Invalid, TooLarge) as refusal:
        return found.model_copy(update={"problem": refusal.message})
    found.summary = reduce(_added, (result.summary for result in results))
    found.examples = list(_examples(results))
    found.warnings = list(dict.fromkeys(text for each in results for text in each.warnings))[:_MOST_WARNINGS]
    return found


def _examples(results: Sequence[Result]) -> Iterator[Example]:
    for rule_id in results[0].rules:
        for code in (FAILED, INDETERMINATE):
            if result := next((each for each in results if code in each.rules[rule_id]), None):
                verdict = result.verdict(result.rules[rule_id].index(code))
                rule = next(each for each in verdict.rules if each.rule_id == rule_id)
                yield Example(
                    rule_id=rule_id,
                    outcome=rule.outcome,
                    subject_key=verdict.subject_key,
                    explanation=rule.explanation,
                )


def _added(first: Summary, second: Summary) -> Summary:
    def sums(a: Shape, b: Shape) -> dict[str, Any]:
        return {name: value + getattr(b, name) if type(value) is int else value for name, value in a}

    rules = [RuleCounts(**sums(*pair)) for pair in zip(first.rules, second.rules, strict=True)]
    tables = list(map(TableCounts.added, first.tables, second.tables))
    decisions = first.decisions and dict(Counter(first.decisions) + Counter(second.decisions))
    return Summary(**sums(first, second) | {"rules": rules, "tables": tables, "decisions": decisions})
