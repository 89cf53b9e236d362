"""One parameter moved through many values over the same episodes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import takewhile
from typing import Annotated

from pydantic import Field

from decisis.core.codec import plain
from decisis.core.compare.acceptance import AcceptanceSet
from decisis.core.compare.cases import Answers, CaseRun
from decisis.core.compare.flips import Side, changes
from decisis.core.compare.rerun import Rerun, refusal_warning, require_resident, variant
from decisis.core.compare.sweep_points import Point, StableRange, SweptValues
from decisis.core.compiler.logic import Logic
from decisis.core.engine.episode import Episode
from decisis.core.refusals import Invalid, Refusal
from decisis.core.shapes import Number, Shape, suggestion


class SweepRequest(SweptValues):
    last_n_runs: Annotated[int, Field(ge=1, le=500)] = 50


class Sweep(Shape):
    param: str
    current: Number
    runs_compared: int
    points: list[Point]
    stable_range: StableRange | None
    warnings: list[str]


def sweep(
    logic: Logic,
    request: SweepRequest,
    episodes: Iterable[tuple[str, Episode]],
    expected: AcceptanceSet | None,
    progress: Callable[[float], None] = lambda _: None,
    own_runs: Iterable[CaseRun] = (),
) -> Sweep:
    """A point's `flips` is what the verdict diff counts for its value. Episodes come newest first.

    `progress` is told what share of the values the first run has been through, and may refuse to go on.
    `own_runs` are those of the cases that bring their data.
    """
    require_resident(logic, "The version")
    current = present_value(logic, request.param)
    trials = [_Trial(logic, request.param, value, expected) for value in request.swept()]
    compared, warnings = 0, []
    for run_id, episode in episodes:
        rerun = Rerun(episode)
        try:
            before = Side.of(logic, rerun.unadjudicated().decide(logic))
        except Refusal as refusal:
            warnings.append(refusal_warning("The logic", run_id, refusal))
            continue
        compared += 1
        for done, trial in enumerate(trials, 1):
            if compared == 1:
                progress(done / (len(trials) + 1))
            trial.add(CaseRun(run_id, episode), rerun.branch(), before)
    for run in own_runs:
        rerun = Rerun(run.episode)
        for trial in trials:
            trial.answer(run, rerun.branch())
    points = [trial.point() for trial in trials]
    warnings += [warning for trial in trials for warning in trial.warnings]
    stable = stable_range(points, current) if compared else None
    return Sweep(
        param=request.param,
        current=current,
        runs_compared=compared,
        points=points,
        stable_range=stable,
        warnings=warnings,
    )


def present_value(logic: Logic, name: str) -> Decimal:
    params = logic.content.logic.params
    if name not in params:
        raise Invalid(
            "unknown_param", f"param: logic.params has no '{name}'.{suggestion(name, list(params))}"
        )
    if type(params[name]) not in (int, Decimal):
        raise Invalid("invalid_request", f"param: '{name}' is not a number, so it cannot be swept.")
    return Decimal(params[name])


def at_value(logic: Logic, param: str, value: Decimal) -> Logic:
    return variant(logic, params={**logic.content.logic.params, param: value})


class _Trial:
    """One value, added up over the episodes."""

    def __init__(self, logic: Logic, param: str, value: Decimal, expected: AcceptanceSet | None) -> None:
        self._logic = at_value(logic, param, value)
        self._answers = Answers(self._logic, expected) if expected else None
        self._point = Point(value=value)
        self.warnings: list[str] = []

    def add(self, run: CaseRun, rerun: Rerun, before: Side) -> None:
        point = self._point
        try:
            result = rerun.unadjudicated().decide(self._logic)
        except Refusal as refusal:
            self.warnings.append(refusal_warning(f"At {plain(point.value)}, the logic", run.id, refusal))
            return
        point.passed += result.summary.passed
        point.failed += result.summary.failed
        point.indeterminate += result.summary.indeterminate
        point.auto += result.summary.auto
        point.decisions = dict(Counter(point.decisions) + Counter(result.summary.decisions))
        point.flips += len(changes(before, Side.of(self._logic, result)))
        self.answer(run, rerun)

    def answer(self, run: CaseRun, rerun: Rerun) -> None:
        if self._answers:
            self._answers.offer(run, rerun)

    def point(self) -> Point:
        card = self._answers.scorecard() if self._answers else None
        return self._point.model_copy(
            update={"acceptance_score": card.score if card and card.evaluated else None}
        )


def stable_range(points: Sequence[Point], current: Decimal) -> StableRange | None:
    """The swept values that can be reached from today's without passing one that flips a subject."""
    ordered = sorted(points, key=lambda point: point.value)
    below = [point for point in reversed(ordered) if point.value < current]
    above = [point for point in ordered if point.value >= current]
    stable = [point.value for way in (below, above) for point in takewhile(lambda each: not each.flips, way)]
    return StableRange(start=min(stable), to=max(stable)) if stable else None
