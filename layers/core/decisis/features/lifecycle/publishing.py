"""Making a version the active one. The commit is conditional on the app as it was checked."""

from typing import Annotated

from pydantic import AfterValidator, Field

from decisis import clock
from decisis.core import access
from decisis.core.access import Caller, Need, Tier
from decisis.core.compare.gate import Finding
from decisis.core.refusals import Conflict
from decisis.core.shapes import StrictInput
from decisis.features.apps.catalog import saved
from decisis.features.apps.models import App, Rollback, Version
from decisis.features.apps.schedule import rescheduled
from decisis.features.apps.summary import summary_of
from decisis.features.apps.versions import SavedVersion, load_version, logic_of, require_version
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import VersionActivated
from decisis.features.gate.checks import gate
from decisis.features.lifecycle.readiness import Checks, require_unpublished
from decisis.features.lifecycle.warnings import activation_warnings
from decisis.features.reads.grants import missing_sources
from decisis.features.reads.readers import require_no_cycle
from decisis.features.webhooks.subscriptions import find_subscription
from decisis.store.reader import Reader
from decisis.store.records import Change
from decisis.store.scope import Scope


def _in_words(reason: str) -> str:
    if not any(map(str.isalnum, reason)):
        raise ValueError("should say in words why the gate is overridden")
    return reason


class Override(StrictInput):
    override_reason: (
        Annotated[str, Field(min_length=1, max_length=2000), AfterValidator(_in_words)] | None
    ) = None


def publish(scope: Scope, caller: Caller, app: App, number: int, override: Override) -> SavedVersion:
    version = require_unpublished(scope, app, number)
    warnings = cleared(scope, caller, app, version, override)
    _switch_to(scope, app, version)
    return SavedVersion.warning(version, warnings)


def roll_back(scope: Scope, caller: Caller, app: App, number: int) -> SavedVersion:
    version = require_version(scope, app, number)
    if version.published_at is None:
        raise Conflict("never_published", f"Version {number} was never published. Publish it instead.")
    warnings: list[str] = []
    if version.status != "published":
        logic = logic_of(scope, version)
        warnings = [*missing_sources(scope, app, logic.content), *activation_warnings(scope, app, logic)]
        version.rollbacks = [*version.rollbacks, Rollback(at=clock.now(), by=caller.label)]
        _switch_to(scope, app, version)
    if app.draft:
        warnings.append(
            f"The draft, version {app.draft.version}, still serves dry runs and diffs. "
            f"DELETE /v1/apps/{app.id}/draft discards it."
        )
    return SavedVersion.warning(version, warnings).model_copy(
        update={"draft_version": app.draft and app.draft.version}
    )


def cleared(scope: Scope, caller: Caller, app: App, version: Version, override: Override) -> list[str]:
    """Check that a version may be published, and note who publishes it. Returns the warnings."""
    checks = Checks(scope, caller, app, version)
    for obstacle in checks.obstacles():
        raise obstacle
    if override.override_reason:
        access.require(caller, Need(Tier.OWNER))
    _refuse_unless_overridden(checks.source_findings, override)
    report = gate(scope, app, version, overriding=bool(override.override_reason))
    if report.awaited_backtest is not None:
        message = (
            "A backtest is comparing the draft with the active version. Publish again when it has completed."
        )
        raise Conflict("backtest_pending", message, backtest_id=report.awaited_backtest)
    _refuse_unless_overridden(report.findings, override)
    if findings := checks.source_findings + report.findings:
        version.override_reason = override.override_reason
        version.overridden_findings = [each.model_dump() for each in findings]
    version.published_at, version.published_by = clock.now(), caller.label
    return [*checks.warnings(), *report.broken_cases, *report.warnings]


def _refuse_unless_overridden(findings: list[Finding], override: Override) -> None:
    if findings and not override.override_reason:
        raise Conflict("gate_failed", findings[0].message, findings=[each.model_dump() for each in findings])


def activated(reader: Reader, app: App, version: Version) -> list[Change | None]:
    """The changes that make a version active, apart from saving the app."""
    previous = load_version(reader, app, app.active.version) if app.active else None
    if previous:
        previous.status = "superseded"
    if app.draft and app.draft.version == version.version:
        app.draft = None
    content = logic_of(reader, version).content
    version.status, app.active, app.summary = "published", version.ref, summary_of(content)
    require_no_cycle(reader, app)
    event = VersionActivated(
        app_id=app.id,
        app=app.slug,
        version=version.version,
        content_hash=version.content_hash,
        previous_version=previous.version if previous else None,
    )
    return [previous, version, rescheduled(reader, app, content.triggers.schedule), emit(event)]


def _switch_to(scope: Scope, app: App, version: Version) -> None:
    changes = activated(scope, app, version)
    # A hosted app hears only what its active version subscribes to, which may be less than is approved.
    if subscription := find_subscription(scope, app.id) if app.install else None:
        subscription.events = app.summary.subscriptions
    scope.commit(*changes, subscription, *saved(scope, app))
