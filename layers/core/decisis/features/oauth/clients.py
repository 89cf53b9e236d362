"""The two ways to become a client: registering oneself to act for people, or being registered by an owner."""

import time
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field

from decisis import clock
from decisis.core import codec
from decisis.core.refusals import Invalid, NotFound, Unreadable
from decisis.core.shapes import Shape, StrictInput, validate
from decisis.features.access.credentials import Consent, hash_of, new_secret
from decisis.features.access.people import Name
from decisis.features.oauth import scopes
from decisis.features.oauth.messages import Answer, failure
from decisis.features.oauth.records import Client
from decisis.features.oauth.redirects import checked_redirect
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Remove
from decisis.store.scope import Scope

_UNUSED_SECONDS = 30 * 86_400


def _known_scopes(text: str) -> str:
    if not set(text.split()) <= set(scopes.MEANINGS):
        raise ValueError(f"should hold only {', '.join(scopes.MEANINGS)}")
    return text


class ClientMetadata(StrictInput):
    """RFC 7591. Metadata that a server does not know is ignored."""

    model_config = ConfigDict(extra="ignore")

    redirect_uris: list[Annotated[str, AfterValidator(checked_redirect)]] = Field(min_length=1, max_length=10)
    client_name: Name = "An unnamed client"
    token_endpoint_auth_method: Literal["none", "client_secret_basic", "client_secret_post"] = (
        "client_secret_basic"
    )
    grant_types: list[Literal["authorization_code", "refresh_token"]] = Field(
        ["authorization_code", "refresh_token"], min_length=1, max_length=2
    )
    response_types: list[Literal["code"]] = Field(["code"], max_length=1)
    scope: Annotated[str, Field(max_length=200), AfterValidator(_known_scopes)] = ""


def register(body: bytes) -> Answer:
    try:
        metadata = validate(ClientMetadata, _without_nulls(codec.decode(body)))
    except (Invalid, Unreadable) as refusal:
        about_redirects = refusal.message.startswith("redirect_uris")
        return failure(
            "invalid_redirect_uri" if about_redirects else "invalid_client_metadata", refusal.message
        )
    secret = None if metadata.token_endpoint_auth_method == "none" else new_secret()
    client = Client(
        id=clock.new_id(),
        name=metadata.client_name,
        created_at=clock.now(),
        grant_types=list(metadata.grant_types),
        scopes=metadata.scope.split() or list(scopes.MEANINGS),
        default_scopes=scopes.without_deciding(metadata.scope.split()) or [scopes.DEFAULT],
        redirect_uris=metadata.redirect_uris,
        secret_hash=secret and hash_of(secret),
        unused_until=clock.later(_UNUSED_SECONDS),
    )
    Scope().commit(client)
    issued = {
        "client_id": client.id,
        "client_id_issued_at": int(time.time()),
        "scope": " ".join(client.scopes),
    }
    confidential = {"client_secret": secret, "client_secret_expires_at": 0} if secret else {}
    return Answer(201, metadata.model_dump() | issued | confidential)


def _without_nulls(document: Any) -> Any:
    """Client libraries send null for what they leave out."""
    if not isinstance(document, dict):
        return document
    return {name: value for name, value in document.items() if value is not None}


class MachineClient(Shape):
    id: str
    client_id: str
    name: str
    scopes: list[str]
    created_at: str


def shown(client: Client) -> MachineClient:
    return MachineClient.model_validate(client.model_dump() | {"client_id": client.id})


def machine_clients(reader: Reader, after: str) -> Iterator[Client]:
    return reader.listed(Client, keys.OAUTH_CLIENTS, after=after)


def add_machine_client(scope: Scope, name: str, allowed: Sequence[str]) -> tuple[Client, str]:
    """The client and its secret. The owner's consent to it has the client's own id."""
    secret = new_secret()
    client = Client(
        id=clock.new_id(),
        name=name,
        created_at=clock.now(),
        grant_types=["client_credentials"],
        scopes=sorted(set(allowed)),
        default_scopes=sorted(set(allowed)),
        secret_hash=hash_of(secret),
        workspace_id=scope.workspace_id,
    )
    scope.commit(client, Consent(id=client.id, client_id=client.id, workspace_id=scope.workspace_id))
    return client, secret


def remove_machine_client(scope: Scope, client_id: str) -> None:
    client = scope.get(Client, keys.oauth_client(client_id))
    if client is None or client.workspace_id != scope.workspace_id:
        raise NotFound("No such client.")
    scope.commit(Remove(client), Remove(scope.require(Consent, keys.oauth_grant(client.id), "client")))
