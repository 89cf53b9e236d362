"""HTTP clients for a server on loopback."""

from dataclasses import dataclass

import httpx

# One pool for all clients: making a transport loads the trust store, which takes longer than a request.
_TRANSPORT = httpx.HTTPTransport(limits=httpx.Limits(max_connections=None, max_keepalive_connections=0))


def client(url, token=None, **headers):
    """A header's name may be written with underscores: `x_workspace_id="…"`."""
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    bearer = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.Client(
        base_url=url, headers=bearer | named, timeout=60, transport=_TRANSPORT, trust_env=False
    )


@dataclass(frozen=True)
class Workspace:
    id: str
    api_key: str
    owner_email: str
    api: httpx.Client
    owner: httpx.Client
