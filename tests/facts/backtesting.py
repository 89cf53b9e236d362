"""A backtest over episodes in memory."""

from decisis.core.backtest.comparison import Comparison, PastRun
from decisis.core.backtest.notes import Notes
from decisis.core.backtest.plan import compile_plan
from decisis.core.backtest.question import Question
from decisis.core.compiler.logic import compile_content
from decisis.core.shapes import validate
from decisis.facts.totals import totals
from decisis.facts.writing import facts_file
from tests.core.apps import exact


def totals_of(baseline, candidate, episodes, *, cuts=(), known=(), **question):
    """`episodes` come oldest first. `cuts` are the ages at which a new shard starts."""
    sides = [compile_content(exact(side)) for side in (baseline, candidate)]
    plan = compile_plan(*sides, validate(Question, exact(question)))
    runs = [
        PastRun(f"r{number}", age, each) for age, (number, each) in enumerate(list(enumerate(episodes))[::-1])
    ]
    files, notes = [], Notes()
    for start, stop in zip([0, *cuts], [*cuts, len(runs)], strict=True):
        comparison = Comparison(plan, (lambda read: None, lambda read: None))
        files.append(facts_file(plan, comparison.facts(runs[start:stop])))
        notes.add(comparison.notes)
    return totals(plan, files, notes, known)


def result_of(*arguments, **options):
    return totals_of(*arguments, **options).result.model_dump()
