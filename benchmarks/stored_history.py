"""A long history in a data folder, made far quicker than by sending each run."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from decisis import clock
from decisis.core import codec
from decisis.core.engine.episode import Episode
from decisis.core.ledger.stored_episode import pack_episode
from decisis.features.deciding.size import measure
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Run
from decisis.store.scope import Scope
from decisis_local.stack.server import first_credentials
from tests.harness.apps import TestApp, ok
from tests.harness.stack import EmbeddedStack

_COMMITTED_TOGETHER = 20


def store_history(data: Path, content: dict[str, Any], apps: Mapping[str, Iterator[Episode]]) -> None:
    """An app for each slug. Its runs are copies of one real run's record, each with an episode of its own."""
    with EmbeddedStack.open(data) as stack:
        credentials = first_credentials(stack.local)
        api, scope = stack.client(credentials.api_key), Scope(credentials.workspace_id)
        for slug, episodes in apps.items():
            app, first = TestApp.live(api, content, slug), next(episodes)
            sample = first.input | {name: [each.table.row(0)] for name, each in first.reads.items()}
            body = codec.encode({"input": sample, "dry_run": True})
            answer = api.post(f"{app.path}/runs", content=body, headers={"content-type": "application/json"})
            model = require_run(scope, ok(answer, 201)["id"]).model_dump()
            copies = (_copy(model, each) for each in chain([first], episodes))
            while batch := list(islice(copies, 1 if first.reads else _COMMITTED_TOGETHER)):
                scope.store({name: part for _, parts in batch for name, part in parts.items()})
                scope.commit(*(run for run, _ in batch))
        stack.drain()


def _copy(model: dict[str, Any], episode: Episode) -> tuple[Run, dict[str, bytes]]:
    packed, (rows, cells) = pack_episode(episode), measure(episode)
    own = {"id": clock.new_id(), "created_at": clock.now(), "dry_run": False, "rows": rows, "cells": cells}
    return Run.model_validate(
        model | own | {"input_root": packed.root, "episode_root": packed.root}
    ), packed.parts
