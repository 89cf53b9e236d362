"""The gate's bound on the share of history that a draft flips."""

from collections.abc import Sequence

from decisis.core.compare.diff import verdict_diff
from decisis.core.compare.gate import Finding, flip_findings
from decisis.core.content.models import Gate
from decisis.core.refusals import Invalid, TooLarge
from decisis.features.apps.models import App
from decisis.features.gate.report import GateReport
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.history import DEFAULT_RUNS, episodes, sealed_runs
from decisis.features.trust.pace import SECONDS
from decisis.store.scope import Scope


def check_flipped_share(
    scope: Scope,
    app: App,
    active: Candidate,
    draft: Candidate,
    gates: Sequence[Gate],
    report: GateReport,
    *,
    may_wait: bool,
) -> None:
    runs = sealed_runs(scope, app, DEFAULT_RUNS)
    try:
        diff = verdict_diff(
            active.logic, draft.logic, episodes(scope, runs, 4 * len(draft.logic.cards), SECONDS / 2)
        )
    except (Invalid, TooLarge) as refusal:
        report.findings.append(Finding(gate="max_flipped_share", message=refusal.message))
        return
    if diff.is_whole:
        report.warnings += diff.warnings
    else:
        report.findings.append(Finding(gate="max_flipped_share", message=diff.warnings[0]))
    bound = min(each.max_flipped_share for each in gates if each.max_flipped_share is not None)
    report.findings += flip_findings(
        bound, diff.summary.flipped_subjects, diff.summary.total_subjects, diff.flips
    )
