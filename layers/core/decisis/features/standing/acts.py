"""Acts. An act's event is committed with the mark that it has fired, so it fires once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from decisis import clock
from decisis.core.content.models import Act
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import ActionExecute, DecidedBy
from decisis.features.runs.models import Run
from decisis.features.standing.subjects import Basis, Standing
from decisis.store.records import Change


@dataclass(frozen=True)
class Settlement:
    """A settled subject, and why it was settled so. `occasion` is the run or the review that settled it."""

    occasion: str
    subject_key: str | None
    decision: str
    outputs: dict[str, Any]
    decided_by: DecidedBy
    evidence: list[str]
    rationale: str


def unfired(acts: Sequence[Act], names: Sequence[str], standing: Standing | None) -> list[Act]:
    """Of the acts named, those that may fire. A subject with no standing decision has no past."""
    done = standing.acted if standing else []
    return [act for act in acts if act.name in names and (act.repeat or act.name not in done)]


def fire(run: Run, acts: Sequence[Act], settlement: Settlement, standing: Standing | None) -> list[Change]:
    """The acts' events. The standing decision is marked, and the caller commits it with them."""
    if standing and acts:
        standing.acted = list(dict.fromkeys([*standing.acted, *(act.name for act in acts)]))
        standing.acted_on = standing.acted_on or Basis(outcome=standing.outcome, outputs=standing.outputs)
    events: list[Change] = []
    for act in acts:
        once_in = run.app_id if standing and not act.repeat else settlement.occasion
        key = clock.derived_id(once_in, act.name, settlement.subject_key or "")
        fields = run.in_events | vars(settlement) | {"act": act.name, "idempotency_key": key}
        events.append(emit(ActionExecute.model_validate(fields)))
    return events
