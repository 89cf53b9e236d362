"""The gate's bound on the share of history that a draft flips.

A short history is compared in the request. A long one is left to a backtest, which publishing finds again.
The runs that arrive meanwhile are added to it: in the request, or where they are many, by another backtest.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from decisis import clock
from decisis.core import codec
from decisis.core.backtest.comparison import PastRun
from decisis.core.backtest.question import Question
from decisis.core.backtest.share import FlippedShare
from decisis.core.compare.flips import new_output_warnings
from decisis.core.compare.gate import Finding
from decisis.core.compare.rerun import renewed_tables, require_resident
from decisis.core.content.models import Gate
from decisis.core.refusals import Invalid, TooLarge
from decisis.features.apps.models import App
from decisis.features.backtests.deciding import Decider
from decisis.features.backtests.models import GATE_FILE, Backtest, find_backtest
from decisis.features.backtests.starting import new_backtest
from decisis.features.gate.report import CountedFlips, GateReport
from decisis.features.shards.cutting import sealed_between, shard_run
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.history import DEFAULT_RUNS, MAX_RUNS, fitting_runs
from decisis.features.trust.pace import SECONDS, Pace
from decisis.store import keys
from decisis.store.records import Record, Remove, Wake
from decisis.store.scope import Scope

_REUSED_SECONDS = 86_400
"""For so long a backtest serves. After that its oldest runs would be too far outside the window."""
_SHARE_OF_REQUEST = 4
"""A comparison gets this part of a request's time. There can be two, and the acceptance cases."""
_AFTER = "$"
"""After a time, it sorts behind the position of every run of that time."""


class GateBacktests(Record):
    """The backtests that were started for one draft against one active version, oldest first."""

    app_id: str
    fingerprint: str
    ids: list[str]

    def key(self) -> keys.Key:
        return keys.gate_backtest(self.app_id, self.fingerprint)

    def discard_at(self) -> str:
        return clock.later(2 * _REUSED_SECONDS)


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
    """Each gate holds over its own window, so a draft cannot thin out its flips with more days."""
    try:
        require_resident(active.logic, "The baseline")
        require_resident(draft.logic, "The candidate")
        windows = _windows(scope, app, gates, report)
        checks = [_Check(scope, app, active, draft, since, days) for since, (_, days) in windows.items()]
    except Invalid as refusal:
        report.findings.append(Finding(gate="max_flipped_share", message=refusal.message))
        return
    waiting = []
    for check, (bound, days) in zip(checks, windows.values(), strict=True):
        if (share := check.share(report, may_start=may_wait)) is not None:
            backtest_id = check.backtests[0].id if check.backtests else None
            report.findings += [
                each.model_copy(update={"backtest_id": backtest_id}) for each in share.findings(bound)
            ]
            report.flips.append(
                CountedFlips(
                    flipped=share.flipped, subjects=share.subjects, max_flipped_share=bound, days=days
                )
            )
            report.warnings += [each for each in share.notes.warnings if each not in report.warnings]
        else:
            waiting += [each.id for each in check.backtests if not each.ended][:1] or [""]
    report.warnings += new_output_warnings(active.logic, draft.logic)
    if waiting and not may_wait:
        message = "The flips were not counted: this history needs a backtest, and none has completed."
        report.findings.append(Finding(gate="max_flipped_share", message=message))
    elif waiting and not report.findings:
        report.awaited_backtest = waiting[0]


def _windows(
    scope: Scope, app: App, gates: Sequence[Gate], report: GateReport
) -> dict[str | None, tuple[Decimal, int | None]]:
    """By where it starts, the strictest bound of each window, and its days. None is all history."""
    now = clock.now()
    newest = list(islice(sealed_between(scope, app.id, None, now), DEFAULT_RUNS + 1))
    fiftieth = newest[DEFAULT_RUNS - 1].position if len(newest) > DEFAULT_RUNS else None
    if fiftieth and not any(gate.days for gate in gates):
        report.warnings.append(
            f"The gate compared only the last {DEFAULT_RUNS} runs, from {fiftieth[:10]} on, "
            "and left older history out. Set gate.days to cover more."
        )
    starts = {
        days: fiftieth and min(fiftieth, clock.later(-86_400 * (days or 0)))
        for days in {gate.days for gate in gates}
    }
    windows: dict[str | None, tuple[Decimal, int | None]] = {}
    for gate in sorted(gates, key=lambda gate: gate.max_flipped_share or 0, reverse=True):
        windows[starts[gate.days]] = gate.max_flipped_share or Decimal(0), gate.days
    return windows


class _Check:
    """The comparison of one window."""

    def __init__(
        self, scope: Scope, app: App, active: Candidate, draft: Candidate, since: str | None, days: int | None
    ) -> None:
        self._scope = scope
        self._cards = _SHARE_OF_REQUEST * (len(active.logic.cards) + len(draft.logic.cards))
        self._rest = rest = new_backtest(scope, app, active, draft, Question(count="every"), since)
        """What no backtest covers yet. It is saved only if it does not fit the request."""
        rest.for_gate = True
        tables = [rest.candidate.tables[name].root for name in renewed_tables(active.logic, draft.logic)]
        sides = [[side.content_hash, side.semantics] for side in (rest.baseline, rest.candidate)]
        fingerprint = codec.digest([sides, tables, days])
        self._stored = scope.get(GateBacktests, keys.gate_backtest(app.id, fingerprint)) or GateBacktests(
            app_id=app.id, fingerprint=fingerprint, ids=[]
        )
        found = [find_backtest(scope, each) for each in self._stored.ids]
        self.backtests = [each for each in found if each and _still_serves(each)]
        if len(self.backtests) < len(found):
            self.backtests = []
        if self.backtests:
            rest.since = self.backtests[-1].until + _AFTER

    def share(self, report: GateReport, *, may_start: bool) -> FlippedShare | None:
        """Nothing while a backtest is to be waited for, or where one failed, which is a finding."""
        for each in self.backtests:
            if each.error:
                message = f"The gate's backtest failed: {each.error.message} Publishing again starts another."
                report.findings.append(
                    Finding(gate="max_flipped_share", message=message, backtest_id=each.id)
                )
                self._scope.commit(Remove(self._stored))
            if each.status != "completed":
                return None
        share = self._in_request()
        if share is not None:
            for each in reversed(self.backtests):
                share.add(FlippedShare.model_validate(codec.decode_stored(each.file(self._scope, GATE_FILE))))
        elif may_start:
            self.backtests.append(self._rest)
            self._stored.ids = [each.id for each in self.backtests]
            self._scope.commit(Wake(self._rest), self._stored)
        return share

    def _in_request(self) -> FlippedShare | None:
        rest = self._rest
        runs = list(islice(sealed_between(self._scope, rest.app_id, rest.since, rest.until), MAX_RUNS + 1))
        if len(runs) > MAX_RUNS or fitting_runs(runs, self._cards) < len(runs):
            return None
        decider, share = Decider(self._scope, rest), FlippedShare()
        with suppress(TooLarge):
            for facts in decider.comparison.facts(
                _paced(decider.past_runs(list(map(shard_run, runs))), len(runs))
            ):
                share.add_facts(facts)
            share.notes = decider.comparison.notes
            return share
        return None


def _still_serves(backtest: Backtest) -> bool:
    return backtest.status != "cancelled" and backtest.created_at > clock.later(-_REUSED_SECONDS)


def _paced(runs: Iterator[PastRun], count: int) -> Iterator[PastRun]:
    """Cards can cost far more than the size of the runs lets one expect."""
    pace = Pace(SECONDS / 3)
    for done, run in enumerate(runs):
        pace.require(done / count)
        yield run
