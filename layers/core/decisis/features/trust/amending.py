"""Changing a part of an acceptance set, so that changes which are made at the same time all stay."""

from typing import Annotated

from pydantic import Field

from decisis import clock
from decisis.core.compare.acceptance import MAX_CASES, AcceptanceSet, Case
from decisis.core.refusals import Conflict
from decisis.core.shapes import Number, StrictInput, validate
from decisis.features.apps.models import App
from decisis.features.runs.lookup import completed_run
from decisis.features.trust.acceptance import StoredSet, save_set, stored_set
from decisis.features.trust.pins import Pin
from decisis.store.scope import Scope

_Cases = Annotated[list[Case], Field(max_length=MAX_CASES)]


class Amendment(StrictInput):
    add: _Cases = Field(default_factory=list)
    replace: bool = Field(default=False, description="Whether an added case may take another's place.")
    run_id: str | None = Field(default=None, description="The run that the added cases are pinned to.")
    remove: _Cases = Field(default_factory=list)
    tolerance: Annotated[Number, Field(ge=0, le=1)] | None = None


def amend(scope: Scope, app: App, change: Amendment) -> StoredSet | None:
    stored = stored_set(scope, app)
    before = stored.expected if stored else AcceptanceSet(cases=[])
    removed, added = {case.about for case in change.remove}, {case.about: case for case in change.add}
    kept = [case for case in before.cases if case.about not in removed]
    for case in () if change.replace else kept:
        if added.get(case.about, case) != case:
            message = f"The set has another case for '{case.about[1] or 'any run'}'."
            raise Conflict("case_exists", message, case=case.model_dump())
    known = {case.about for case in kept}
    cases = [added.get(case.about, case) for case in kept]
    cases += [case for case in change.add if case.about not in known]
    tolerance = before.tolerance if change.tolerance is None else change.tolerance
    after = validate(AcceptanceSet, {"tolerance": tolerance, "cases": cases}, "invalid_request")
    chosen = []
    if change.run_id:
        pin = Pin(run_id=completed_run(scope, app, change.run_id).id, saved_at=clock.now())
        chosen = [(case, pin) for case in change.add if case.input is None]
    return save_set(scope, app, stored, after, chosen)
