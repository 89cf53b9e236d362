"""Asking for an erasure. The value goes no further than this request."""

from typing import Annotated

from pydantic import Field

from decisis import clock
from decisis.core.access import Caller
from decisis.core.refusals import Invalid
from decisis.core.shapes import StrictInput
from decisis.features.erasure.matching import comparable, keyed_hash
from decisis.features.erasure.models import Erasure, ErasureView
from decisis.features.standing.refused import hashing_key
from decisis.store.records import Wake
from decisis.store.scope import Scope


class ErasureRequest(StrictInput):
    value: Annotated[str, Field(max_length=2000, description="The whole text of a cell, in any case.")]
    whole_runs: bool = Field(default=False, description="Also prune the runs that have it in unmarked cells.")


def start(scope: Scope, caller: Caller, request: ErasureRequest) -> ErasureView:
    if not comparable(request.value):
        raise Invalid("invalid_request", "value: is blank.")
    now = clock.now()
    erasure = Erasure(
        id=clock.new_id(),
        created_at=now,
        until=now,
        value_hash=keyed_hash(hashing_key(scope), request.value),
        whole_runs=request.whole_runs,
        actor=caller.actor,
    )
    view = erasure.view(scope)
    scope.commit(Wake(erasure))
    return view
