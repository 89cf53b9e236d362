"""How to reach a running local server: credentials.json for programs, and a file for a shell to source."""

import json
import shlex
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from decisis_local.embedded.disk import write_private

FILE = "credentials.json"
SHELL_FILE = "env"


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
        url, key = shlex.quote(self.url), shlex.quote(self.api_key)
        write_private(folder / SHELL_FILE, f"export DECISIS_URL={url}\nexport DECISIS_API_KEY={key}\n")
        # Last, since it says that the server is ready.
        write_private(folder / FILE, json.dumps(asdict(self), indent=2) + "\n")
