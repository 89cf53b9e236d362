"""Makes a deployed stack's first workspace and master key. It has no route: the operator invokes it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from decisis.core.refusals import Conflict
from decisis.features.access.bootstrap import bootstrap, is_bootstrapped


def handler(event: Mapping[str, Any], context: object) -> dict[str, str]:
    if is_bootstrapped() and event.get("replace_master_key") is not True:
        message = (
            'There is a master key already. To end it and make another, send "replace_master_key": true.'
        )
        raise Conflict("already_bootstrapped", message)
    return asdict(bootstrap(event.get("name", ""), event.get("owner_email", "")))
