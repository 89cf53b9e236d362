"""A single decision with no key follows no earlier one, so its acts can go into the run's last commit."""

from decisis.core.compiler.logic import Logic
from decisis.core.controls.settlement import Decided, settle
from decisis.core.engine.decide import Result
from decisis.features.events.payloads import DecidedBy
from decisis.features.fanout.identity import Identity
from decisis.features.fanout.planning import Plan
from decisis.features.fanout.subject import carried_out
from decisis.features.reviews.teams import TeamIds
from decisis.features.runs import sealing
from decisis.features.runs.models import Run
from decisis.features.standing.acts import refs_of
from decisis.store.records import Change
from decisis.store.scope import Scope


def completed(scope: Scope, run: Run, logic: Logic, result: Result, decided_by: DecidedBy) -> list[Change]:
    """As `sealing.completed`, with the acts in place of a fan-out where nothing else follows from the run."""
    plan = None if run.batch or run.dry_run else _plan(run, logic, result, decided_by)
    changes = sealing.completed(scope, run, result, decided_by, fans_out=plan is None)
    if plan and plan.acts:
        changes += carried_out(plan, run, logic, result.sole_verdict, TeamIds(scope))[1]
    return changes


def _plan(run: Run, logic: Logic, result: Result, decided_by: DecidedBy) -> Plan | None:
    """None where the subject has a key, or a person is to be asked."""
    if not (subject := result.subjects[0]).loose:
        return None
    event = Decided(run.id, run.pinned.version, run.occasion or run.id, decided_by, subject, False)
    settlement = settle(logic.content, None, event, superseded=False)
    if settlement is None or settlement.state.inquiry:
        return None
    return Plan(0, subject, None, Identity(), settlement, refs_of(run, settlement, subject.key, loose=True))
