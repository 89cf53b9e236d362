"""Each minute: every timer that is due, be it a retry, a deadline, a schedule or work that stalled."""

from collections.abc import Mapping
from typing import Any

from decisis.store.sweeping import sweep


def handler(event: Mapping[str, Any], context: object) -> None:
    sweep(restarted=bool(event.get("detail", {}).get("restarted")))
