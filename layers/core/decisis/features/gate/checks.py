"""The publish gate. The active version's gate holds too, so a draft cannot get past one by dropping it."""

from decisis.core.compare.gate import Finding, acceptance_findings
from decisis.core.refusals import Invalid, TooLarge
from decisis.features.apps.models import App, VersionRef
from decisis.features.gate.flipped_share import check_flipped_share
from decisis.features.gate.report import GateReport
from decisis.features.trust.acceptance import stored_set
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.cases import answers_of
from decisis.features.trust.pace import SECONDS
from decisis.store.scope import Scope

_BROKEN_CASES_LISTED = 20


def gate(scope: Scope, app: App, version: VersionRef, *, overriding: bool) -> GateReport:
    """Starts a backtest where history must be compared in the background, unless `overriding`."""
    draft = Candidate.of_version(scope, version)
    active = Candidate.of_version(scope, app.active) if app.active else None
    gates = [side.logic.content.gate for side in (draft, active) if side and side.logic.content.gate]
    bounded = [each for each in gates if active and each.max_flipped_share is not None]
    # The checks share the time of one request.
    seconds = SECONDS / 2 if bounded else SECONDS
    report = GateReport()
    if any(each.acceptance for each in gates):
        _enforce_cases(scope, app, draft, seconds, report)
    elif draft.logic.content.mode != "external":
        _note_cases(scope, app, draft, SECONDS / 3, report)
    if active and bounded:
        # Nobody should wait for a backtest of a draft that is refused already.
        may_wait = not (overriding or report.findings)
        check_flipped_share(scope, app, active, draft, bounded, report, may_wait=may_wait)
    return report


def _enforce_cases(scope: Scope, app: App, draft: Candidate, seconds: float, report: GateReport) -> None:
    message = "This app has no acceptance set to score the draft against."
    if stored := stored_set(scope, app):
        try:
            answers = answers_of(scope, app, stored, draft, seconds)
        except (Invalid, TooLarge) as refusal:
            message = refusal.message
        else:
            report.cases = answers.scorecard()
            report.findings += acceptance_findings(answers)
            return
    report.findings.append(Finding(gate="acceptance", message=message))


def _note_cases(scope: Scope, app: App, draft: Candidate, seconds: float, report: GateReport) -> None:
    if (stored := stored_set(scope, app)) is None:
        return
    try:
        answers = answers_of(scope, app, stored, draft, seconds)
    except TooLarge as refusal:
        report.warnings.append(f"The acceptance cases were not checked: {refusal.message}")
        return
    report.cases = answers.scorecard()
    broken = answers.failures + [
        "The acceptance case '{}' is broken: expected {}; decided {}.".format(each.label, *each.in_words())
        for each in report.cases.mismatches
    ]
    report.broken_cases = broken[:_BROKEN_CASES_LISTED]
    if (more := len(broken) - _BROKEN_CASES_LISTED) > 0:
        report.broken_cases.append(f"{more} more acceptance cases are broken.")
