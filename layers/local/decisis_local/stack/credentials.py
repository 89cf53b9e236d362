"""credentials.json: how to reach a running local server."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from decisis_local.embedded.disk import write_private

FILE = "credentials.json"


@dataclass(frozen=True)
class Credentials:
    url: str
    workspace_id: str
    api_key: str
    owner_email: str
    owner_session: str
    """Empty when people sign in at an issuer of their own."""
    master_key: str

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / FILE).read_bytes()))

    def write(self, folder: Path) -> None:
        write_private(folder / FILE, json.dumps(asdict(self), indent=2) + "\n")
