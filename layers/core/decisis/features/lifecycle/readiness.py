"""What stands between a version and being published. Publishing enforces it, and a check reports it."""

from collections.abc import Iterator
from typing import Any

from decisis.core.access import Caller
from decisis.core.compare.acceptance import Scorecard
from decisis.core.compare.gate import Finding
from decisis.core.refusals import Conflict, Forbidden, Refusal
from decisis.core.shapes import Shape
from decisis.features.apps.models import App, Version
from decisis.features.apps.versions import logic_of, require_version
from decisis.features.gate.checks import gate
from decisis.features.gate.report import CountedFlips
from decisis.features.lifecycle.warnings import activation_warnings
from decisis.features.reads.grants import is_own, missing_sources
from decisis.store.reader import Reader
from decisis.store.scope import Scope


class Obstacle(Shape):
    """A refusal that no reason overrides."""

    reason: str
    message: str
    details: dict[str, Any]


class Readiness(Shape):
    """While `backtest_id` is set, the gate has not counted the flips."""

    content_hash: str
    obstacles: list[Obstacle]
    findings: list[Finding]
    cases: Scorecard | None
    flips: list[CountedFlips]
    backtest_id: str | None
    warnings: list[str]


def readiness(scope: Scope, caller: Caller, app: App, number: int) -> Readiness:
    version = require_unpublished(scope, app, number)
    checks, report = Checks(scope, caller, app, version), gate(scope, app, version, overriding=False)
    return Readiness(
        content_hash=version.content_hash,
        obstacles=[
            Obstacle(reason=each.reason, message=each.message, details=each.details)
            for each in checks.obstacles()
        ],
        findings=checks.source_findings + report.findings,
        cases=report.cases,
        flips=report.flips,
        backtest_id=report.awaited_backtest,
        warnings=checks.warnings() + report.warnings,
    )


def require_unpublished(reader: Reader, app: App, number: int) -> Version:
    version = require_version(reader, app, number)
    if version.status not in ("draft", "fetched"):
        message = (
            f"Version {number} is {version.status}. Only the draft or a fetched version can be published."
        )
        raise Conflict("not_a_draft", message)
    return version


class Checks:
    """Those that decide no subject."""

    def __init__(self, reader: Reader, caller: Caller, app: App, version: Version) -> None:
        self._reader, self._caller, self._app, self._version = reader, caller, app, version
        self._logic = logic_of(reader, version)
        in_force = [self._logic, *([logic_of(reader, app.active)] if app.active else [])]
        self._gates = [each.content.gate for each in in_force if each.content.gate]
        self._missing = list(missing_sources(reader, app, self._logic.content))

    @property
    def source_findings(self) -> list[Finding]:
        return [Finding(gate="sources", message=message) for message in self._missing] if self._gates else []

    def warnings(self) -> list[str]:
        logic = self._logic
        return [*logic.warnings, *self._missing, *activation_warnings(self._reader, self._app, logic)]

    def obstacles(self) -> Iterator[Refusal]:
        logic, content, caller = self._logic, self._logic.content, self._caller
        states = {card.id: card.state for card in content.logic.cards}
        resident = content.mode != "external" or content.fallback == "rules"
        if pending := [card_id for card_id, state in states.items() if state == "pending"]:
            message = f"These cards have no `require` yet: {', '.join(pending)}."
            yield Conflict("pending_cards", message, card_ids=pending)
        elif resident and "compiled" not in states.values() and not logic.decides_without_cards:
            yield Conflict("no_cards", "Cards decide in this app, and it has none that is in force.")
        if not (logic.batch or logic.key) and any(is_own(self._app, read) for read in logic.reads.values()):
            message = "This app reads itself, but without logic.key its decisions leave nothing to read."
            yield Conflict("key_required", message)
        # No reason overrides this, since whoever could give one is the very person whom it holds back.
        own_edit = self._version.edited_by == (caller.user_id or caller.id)
        if own_edit and any(each.second_person for each in self._gates):
            message = "The gate asks for a second person: whoever last edited the draft may not publish it."
            yield Forbidden("second_person_required", message)
