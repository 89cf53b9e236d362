"""The publish gate. The active version's gate holds too, so a draft cannot get past one by dropping it."""

from itertools import islice

from decisis.core.acceptance import AcceptanceSet
from decisis.core.content import Gate
from decisis.core.gate import Finding, gate_findings
from decisis.core.logic import Logic
from decisis.core.refusals import TooLarge
from decisis.features.apps.models import App
from decisis.features.apps.versions import logic_of
from decisis.features.runs.finding import runs_of
from decisis.features.runs.models import Run
from decisis.features.storage import keys
from decisis.features.storage.reader import Reader
from decisis.features.trust.acceptance import expected_of
from decisis.features.trust.history import DEFAULT_RUNS, episodes, sealed_runs


def gate(reader: Reader, app: App, draft: Logic) -> list[Finding]:
    """Why the draft may not be published. Empty when it may."""
    active = logic_of(reader, app.active) if app.active else None
    gates = [logic.content.gate for logic in (draft, active) if logic and logic.content.gate]
    findings = []
    if any(each.acceptance for each in gates):
        expected = expected_of(reader, app)
        runs = _runs_for_cases(reader, app, expected) if expected else []
        findings += _findings(reader, Gate(acceptance=True), draft, None, expected, runs)
    if active and (
        bounds := [each.max_flipped_share for each in gates if each.max_flipped_share is not None]
    ):
        runs = sealed_runs(reader, app, DEFAULT_RUNS)
        findings += _findings(reader, Gate(max_flipped_share=min(bounds)), draft, active, None, runs)
    return findings


def _runs_for_cases(reader: Reader, app: App, expected: AcceptanceSet) -> list[Run]:
    """The runs that cases name, and the recent ones, dry runs too. Newest first."""
    named = reader.get_many(Run, {keys.run(case.run_id) for case in expected.cases if case.run_id})
    recent = islice(runs_of(reader, app, {"status": "completed"}), DEFAULT_RUNS)
    runs = {run.id: run for run in (*named, *recent) if run.app_id == app.id and run.episode_root}
    return [runs[run_id] for run_id in sorted(runs, reverse=True)]


def _findings(
    reader: Reader,
    one: Gate,
    draft: Logic,
    active: Logic | None,
    expected: AcceptanceSet | None,
    runs: list[Run],
) -> list[Finding]:
    try:
        # A publish may go through both gates in its one request, so each has half of the time.
        history = list(episodes(reader, runs, 4 * len(draft.cards) + 2))
    except TooLarge as refusal:
        return [
            Finding(gate="acceptance" if one.acceptance else "max_flipped_share", message=refusal.message)
        ]
    return gate_findings([one], draft, active, expected, history)
