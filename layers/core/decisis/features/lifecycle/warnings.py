"""What someone should know before a version becomes the active one."""

from collections.abc import Iterator

from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Content
from decisis.core.controls.keys import key_definition
from decisis.features.apps.models import App
from decisis.features.apps.versions import logic_of
from decisis.features.reviews.teams import TeamIds
from decisis.features.standing.tallies import summary
from decisis.store.reader import Reader


def activation_warnings(reader: Reader, app: App, logic: Logic) -> list[str]:
    content = logic.content
    return [*_paying_again(reader, app, logic), *_unknown_teams(reader, content), *_unpinned_tables(content)]


def _paying_again(reader: Reader, app: App, logic: Logic) -> Iterator[str]:
    if app.active is None:
        return
    active = logic_of(reader, app.active)
    if logic.key and active.content.contract.acts and not (active.batch or active.key):
        yield "Decisions made before logic.key have no key, so one that is sent again is acted on again."
    if not summary(reader, app.id).acted:
        return
    known = {act["name"] for act in app.summary.contract["acts"]}
    for act in logic.content.contract.acts:
        if act.name not in known:
            yield (
                f"The act '{act.name}' is new, so it will also fire for subjects that were already acted on."
            )
    if key_definition(logic) != key_definition(active):
        yield (
            "This version may give other keys to subjects that were already acted on, and a subject with a "
            "new key is acted on again. The verdict diff shows such a subject as absent."
        )


def _unknown_teams(reader: Reader, content: Content) -> Iterator[str]:
    named = {card.review.team for card in content.logic.cards if card.review and card.review.team}
    named |= {content.overrides.team} if content.overrides and content.overrides.team else set()
    teams = TeamIds(reader)
    return (f"There is no review team '{team}'." for team in sorted(named) if teams.of(team) is None)


def _unpinned_tables(content: Content) -> Iterator[str]:
    for read in content.contract.reads if content.gate else ():
        if read.kind == "reference_table" and read.version is None:
            yield (
                f"The read '{read.name}' pins no `version`, so new rows of the table '{read.ref}' "
                "will decide at once, without passing the gate."
            )
