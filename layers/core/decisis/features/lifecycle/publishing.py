"""Making a version the active one. The commit is conditional on the app as it was checked."""

from typing import Annotated

from pydantic import Field

from decisis import clock
from decisis.core import access
from decisis.core.access import Caller, Need, Tier
from decisis.core.content.models import Content
from decisis.core.refusals import Conflict
from decisis.core.shapes import StrictInput
from decisis.features.apps.catalog import saved
from decisis.features.apps.face import face_of
from decisis.features.apps.models import App, Version
from decisis.features.apps.schedule import rescheduled
from decisis.features.apps.versions import SavedVersion, load_version, logic_of, require_version
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import VersionActivated
from decisis.features.gate.checks import gate
from decisis.features.reads.readers import require_no_cycle
from decisis.features.reviews.teams import find_team
from decisis.features.standing.subjects import summary
from decisis.features.webhooks.subscriptions import find_subscription
from decisis.store.reader import Reader
from decisis.store.records import Change
from decisis.store.scope import Scope


class Override(StrictInput):
    override_reason: Annotated[str, Field(min_length=1, max_length=2000)] | None = None


def publish(scope: Scope, caller: Caller, app: App, number: int, override: Override) -> SavedVersion:
    version = require_version(scope, app, number)
    if version.status not in ("draft", "fetched"):
        message = (
            f"Version {number} is {version.status}. Only the draft or a fetched version can be published."
        )
        raise Conflict("not_a_draft", message)
    warnings = cleared(scope, caller, app, version, override)
    _switch_to(scope, app, version)
    return SavedVersion.warning(version, warnings)


def roll_back(scope: Scope, app: App, number: int) -> SavedVersion:
    version = require_version(scope, app, number)
    if version.published_at is None:
        raise Conflict("never_published", f"Version {number} was never published. Publish it instead.")
    if version.status != "published":
        _switch_to(scope, app, version)
    return SavedVersion.warning(version, [])


def cleared(scope: Scope, caller: Caller, app: App, version: Version, override: Override) -> list[str]:
    """Check that a version may be published, and note who publishes it. Returns the warnings."""
    logic = logic_of(scope, version)
    _require_complete(logic.content)
    if override.override_reason:
        access.require(caller, Need(Tier.OWNER))
    report = gate(scope, app, version, overriding=bool(override.override_reason))
    if findings := report.findings:
        if not override.override_reason:
            raise Conflict(
                "gate_failed", findings[0].message, findings=[each.model_dump() for each in findings]
            )
        version.override_reason = override.override_reason
    version.published_at, version.published_by = clock.now(), caller.label
    return [
        *logic.warnings,
        *report.warnings,
        *_new_acts(scope, app, logic.content),
        *_unknown_teams(scope, logic.content),
    ]


def activated(reader: Reader, app: App, version: Version) -> list[Change | None]:
    """The changes that make a version active, apart from saving the app."""
    previous = load_version(reader, app, app.active.version) if app.active else None
    if previous:
        previous.status = "superseded"
    if app.draft and app.draft.version == version.version:
        app.draft = None
    content = logic_of(reader, version).content
    version.status, app.active, app.face = "published", version.ref, face_of(content)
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
        subscription.events = app.face["subscriptions"]
    scope.commit(*changes, subscription, *saved(scope, app))


def _require_complete(content: Content) -> None:
    states = {card.id: card.state for card in content.logic.cards}
    if pending := [card_id for card_id, state in states.items() if state == "pending"]:
        raise Conflict(
            "pending_cards", f"These cards have no `require` yet: {', '.join(pending)}.", card_ids=pending
        )
    if (content.mode != "external" or content.fallback == "rules") and "compiled" not in states.values():
        raise Conflict("no_cards", "Cards decide in this app, and it has none that is in force.")


def _new_acts(reader: Reader, app: App, content: Content) -> list[str]:
    known = {act["name"] for act in app.face["contract"]["acts"]}
    new = [act.name for act in content.contract.acts if act.name not in known]
    if not new or not summary(reader, app.id).acted:
        return []
    return [
        f"The act '{name}' is new, so it will also fire for subjects that were already acted on."
        for name in new
    ]


def _unknown_teams(reader: Reader, content: Content) -> list[str]:
    named = {card.review.team for card in content.logic.cards if card.review and card.review.team}
    return [f"There is no review team '{team}'." for team in sorted(named) if find_team(reader, team) is None]
