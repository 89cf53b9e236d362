"""Each minute: every timer that is due, be it a retry, a deadline, a schedule or work that stalled."""

from collections.abc import Mapping
from typing import Any

from decisis.store.sweeping import sweep
from decisis.store.upgrade import start_upgrade


def handler(event: Mapping[str, Any], context: object) -> None:
    start_upgrade()
    sweep(restarted=bool(event.get("detail", {}).get("restarted")))
