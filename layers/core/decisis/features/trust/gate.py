"""The publish gate. The active version's gate holds too, so a draft cannot get past one by dropping it."""

from itertools import islice

from decisis.core.compare.acceptance import AcceptanceSet
from decisis.core.compare.gate import Finding, GateName, gate_findings
from decisis.core.compare.rerun import moved_reads
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Gate
from decisis.core.refusals import TooLarge
from decisis.features.apps.models import App
from decisis.features.apps.versions import logic_of
from decisis.features.runs.lookup import runs_of
from decisis.features.runs.models import Run
from decisis.features.trust.acceptance import expected_of
from decisis.features.trust.history import DEFAULT_RUNS, episodes, sealed_runs
from decisis.features.trust.pace import SECONDS
from decisis.store import keys
from decisis.store.reader import Reader


def gate(reader: Reader, app: App, draft: Logic) -> list[Finding]:
    """Why the draft may not be published. Empty when it may."""
    active = logic_of(reader, app.active) if app.active else None
    gates = [logic.content.gate for logic in (draft, active) if logic and logic.content.gate]
    scored = any(each.acceptance for each in gates)
    bounds = [each.max_flipped_share for each in gates if active and each.max_flipped_share is not None]
    expected = expected_of(reader, app) if scored else None
    checks: list[tuple[Gate, list[Run]]] = []
    if scored:
        checks.append(
            (Gate(acceptance=True), _runs_for_cases(reader, app, draft, expected) if expected else [])
        )
    if bounds:
        checks.append((Gate(max_flipped_share=min(bounds)), sealed_runs(reader, app, DEFAULT_RUNS)))
    findings: list[Finding] = []
    for check, runs in checks:
        try:
            # The checks share the time of one request.
            history = episodes(reader, runs, len(checks) * 2 * len(draft.cards), SECONDS / len(checks))
            findings += gate_findings([check], draft, active, expected, history)
        except TooLarge as refusal:
            name: GateName = "acceptance" if check.acceptance else "max_flipped_share"
            findings.append(Finding(gate=name, message=refusal.message))
    return findings


def _runs_for_cases(reader: Reader, app: App, draft: Logic, expected: AcceptanceSet) -> list[Run]:
    """The runs that cases name, and the recent ones, dry runs too. Newest first.

    A run that froze the rows of other sources than the draft's says nothing of the draft.
    """
    named = reader.get_many(Run, {keys.run(case.run_id) for case in expected.cases if case.run_id})
    recent = islice(runs_of(reader, app, {"status": "completed"}), DEFAULT_RUNS)
    runs = {run.id: run for run in (*named, *recent) if run.app_id == app.id and run.episode_root}
    newest_first = (runs[run_id] for run_id in sorted(runs, reverse=True))
    return [run for run in newest_first if not moved_reads(logic_of(reader, run.pinned), draft)]
