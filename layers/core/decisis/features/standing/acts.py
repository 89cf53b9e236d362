"""Acts. An act's event is committed with the state that says it has fired, so it fires once."""

from collections.abc import Sequence
from dataclasses import dataclass

from decisis import clock
from decisis.core.access import Actor
from decisis.core.controls.settlement import Settlement
from decisis.core.shapes import Shape
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import ActionExecute
from decisis.features.runs import journal
from decisis.features.runs.models import Run
from decisis.store.records import Change

_JOURNALED = 100


class ActRef(Shape):
    act: str
    subject_key: str | None
    idempotency_key: str


@dataclass(frozen=True)
class Grounds:
    evidence: list[str]
    rationale: str


def refs_of(run: Run, settlement: Settlement, subject_key: str | None, *, loose: bool) -> list[ActRef]:
    """An act's key names what it fires once for: its subject, or else the occasion."""
    occasion = settlement.state.occasion or run.id
    return [
        ActRef(
            act=act.name,
            subject_key=subject_key,
            idempotency_key=clock.derived_id(
                occasion if loose or act.repeat else run.app_id, act.name, subject_key or ""
            ),
        )
        for act in settlement.acts
    ]


def fired(run: Run, settlement: Settlement, acts: Sequence[ActRef], grounds: Grounds) -> list[Change]:
    state = settlement.state
    fields = run.in_events | vars(grounds)
    fields |= {"decision": state.decision, "outputs": state.outputs, "decided_by": state.decided_by}
    return [emit(ActionExecute.model_validate(fields | vars(act))) for act in acts]


def dropped(run: Run, actor: Actor, acts: Sequence[ActRef], count: int) -> list[Change]:
    """The trace of acts that will never leave, since their app was deleted."""
    listed = [act.model_dump() for act in acts[:_JOURNALED]]
    return [journal.append(run, "acts.dropped", actor, count=count, acts=listed), run]
