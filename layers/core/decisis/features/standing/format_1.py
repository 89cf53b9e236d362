"""Format 1 stored less of a subject's state. The rest is found in its runs when it is first needed."""

from itertools import takewhile

from decisis.core.content.models import Content
from decisis.core.controls.approvals import faults_of
from decisis.core.verdicts import Subject
from decisis.features.apps.versions import logic_of
from decisis.features.runs.lookup import require_run
from decisis.features.runs.verdicts import matrix_of
from decisis.features.standing.refused import RunCells
from decisis.features.standing.subjects import Past, Standing
from decisis.store import keys
from decisis.store.scope import Scope


def completed(scope: Scope, standing: Standing) -> Standing:
    if standing.occasion:
        return standing
    run = require_run(scope, standing.run_id)
    content, matrix = logic_of(scope, run.pinned).content, matrix_of(scope, run)
    position = matrix.keys.index(standing.subject_key)
    subject = matrix.subject(position)
    standing.occasion, standing.fired = run.id, list(subject.acts)
    if standing.by_person:
        subject = _as_answered(scope, standing) or subject
        standing.fired += _fired_by_person(content, standing)
        if standing.outcome == "failed":
            standing.refused = RunCells(scope, run).refused(matrix.rows_of(position))
    standing.faults = faults_of(content, subject)
    return standing


def _as_answered(scope: Scope, standing: Standing) -> Subject | None:
    """The verdict that the person saw, where later runs have carried their answer along."""
    history = scope.query(Past, keys.history(standing.app_id, standing.subject_key), descending=True)
    carried = list(
        takewhile(lambda each: each.decided_by.type == "human", (each.standing for each in history))
    )
    if not carried or carried[-1].run_id == standing.run_id:
        return None
    matrix = matrix_of(scope, require_run(scope, carried[-1].run_id))
    return matrix.subject(matrix.keys.index(standing.subject_key))


def _fired_by_person(content: Content, standing: Standing) -> list[str]:
    return [name for name in content.acts_for(standing.outcome, standing.decision) if name in standing.acted]
