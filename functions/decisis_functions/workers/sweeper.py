"""Each minute: every timer that is due, be it a retry, a deadline, a schedule or work that stalled."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from decisis.features.events.relay import relay
from decisis.store.timers import due_jobs


def handler(event: Mapping[str, Any], context: object) -> None:
    jobs = due_jobs(restarted=bool(event.get("detail", {}).get("restarted")))
    while batch := list(islice(jobs, 100)):
        relay(batch)
