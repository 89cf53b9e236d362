"""Finding a subject across apps, by its key or one part of it."""

import heapq
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from decisis import clock
from decisis.core import access
from decisis.core.access import Caller, Tier
from decisis.core.controls.keys import search_term, search_terms
from decisis.features.apps.catalog import all_apps, load_app
from decisis.features.apps.models import App
from decisis.features.standing.spellings import Spellings
from decisis.features.standing.subjects import Standing, StandingView, all_standings
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.pages import Page, PageQuery, page
from decisis.store.reader import Reader
from decisis.store.records import Record, Remove, Timer, Wake
from decisis.store.scope import Scope
from decisis.store.timers import Job

_A_COMMIT = 9
"""A standing decision and its listings take up to 10 writes."""
_SHIFT_SECONDS = 60


class SearchQuery(PageQuery):
    q: Annotated[str, Field(max_length=2000, pattern=r"\S")]


class FoundSubject(StandingView):
    app_id: str


def search(reader: Reader, caller: Caller, query: SearchQuery) -> Page[FoundSubject]:
    """Deleted apps count too, since their history stays readable."""
    term = search_term(query.q)
    unindexed = [app.id for app in all_apps(reader) if not app.subjects_indexed]
    listed = reader.listed(Standing, keys.subjects_called(term), after=query.after, descending=False)
    found = [
        (each for each in listed if each.app_id not in unindexed),
        *(_scanned(reader, app_id, term) for app_id in unindexed if access.may(caller, Tier.READ, app_id)),
    ]
    shown = (
        each
        for each in heapq.merge(*found, key=attrgetter("listed_as"))
        if each.listed_as > query.after and access.may(caller, Tier.READ, each.app_id)
    )
    return page(
        shown,
        query.limit,
        lambda each: FoundSubject.model_validate(each, from_attributes=True),
        attrgetter("listed_as"),
    )


def _scanned(reader: Reader, app_id: str, term: str) -> Iterator[Standing]:
    spellings = Spellings(reader, app_id)
    matching = (each for each in all_standings(reader, app_id) if term in _terms(each, spellings))
    return iter(sorted(matching, key=attrgetter("listed_as")))


def _terms(standing: Standing, spellings: Spellings) -> list[str]:
    return standing.search_terms or search_terms(standing.subject_key, spellings.is_joined(standing.version))


class Indexing(Record):
    """Gives search terms to the standing decisions that format 1 stored. Until it ends, a search scans."""

    app_id: str
    after: str = ""

    def key(self) -> keys.Key:
        return keys.indexing(self.app_id)

    def timer(self) -> Timer:
        return Timer("subject_index", clock.later(120), recovery=True)


def start_indexing(scope: Scope, app: App) -> None:
    if not app.subjects_indexed:
        with suppress(Contended):  # It is under way.
            scope.commit(Wake(Indexing(app_id=app.id)))


def index_subjects(job: Job) -> None:
    if (work := job.record(Indexing)) is None:
        return None
    scope, spellings = job.scope, Spellings(job.scope, work.app_id)
    standings = all_standings(scope, work.app_id, work.after, page_size=100)
    deadline = time.monotonic() + _SHIFT_SECONDS
    while batch := list(islice(standings, _A_COMMIT)):
        bare = [each for each in batch if not each.search_terms]
        for each in bare:
            each.search_terms = _terms(each, spellings)
        work.after = batch[-1].subject_key
        scope.commit(work, *bare)
        if time.monotonic() > deadline:
            return scope.commit(Wake(work))
    app = load_app(scope, work.app_id, deleted_too=True)
    app.subjects_indexed = True
    return scope.commit(app, Remove(work))
