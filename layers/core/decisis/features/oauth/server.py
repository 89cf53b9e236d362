"""Authlib's authorization server, joined to our messages."""

from collections.abc import Mapping
from typing import Any

from authlib.oauth2 import rfc6749, rfc9207
from authlib.oauth2.rfc6749.requests import BasicOAuth2Payload

from decisis.features.oauth import grants, scopes, tokens
from decisis.features.oauth.messages import Answer, Message
from decisis.features.oauth.records import Client
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.reader import Reader


class _Request(rfc6749.OAuth2Request[Client, Any]):
    def __init__(self, message: Message) -> None:
        super().__init__(
            message.method,
            backend().site().url,
            headers={"Authorization": message.headers.get("authorization", "")},
        )
        self.payload = BasicOAuth2Payload(message.parameters)

    @property
    def form(self) -> Mapping[str, str]:
        return self.payload.data


class _IssuerParameter(rfc9207.IssuerParameter):
    def get_issuer(self) -> str:
        return backend().site().url


class Server(rfc6749.AuthorizationServer[Client, Any, Answer]):
    defer_anonymous_errors = False

    def __init__(self) -> None:
        super().__init__(scopes_supported=list(scopes.MEANINGS))
        self.register_grant(grants.CodeGrant, [grants.S256Challenge()])
        self.register_grant(grants.RefreshGrant)
        self.register_grant(grants.MachineGrant)
        self.register_endpoint(grants.Revocation)
        self.register_extension(_IssuerParameter())

    def query_client(self, client_id: str) -> Client | None:
        return Reader().get(Client, keys.oauth_client(client_id))

    def generate_token(
        self,
        grant_type: str,
        client: Client,
        user: tokens.Holder | None = None,
        scope: str | None = None,
        expires_in: int | None = None,
        include_refresh_token: bool = True,
        request: grants.Request | None = None,
    ) -> dict[str, Any]:
        assert request is not None
        grants.require_own_resource(request)
        holder = user or tokens.holder_of(client.id, client)
        if holder is None:
            raise rfc6749.InvalidClientError("The client was removed.")
        ticket = request.authorization_code or request.refresh_token
        return tokens.exchange(holder, scope or "", ticket, include_refresh_token)

    def save_token(self, token: dict[str, Any], request: grants.Request) -> None:
        """Tokens are stored as they are made."""

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Nothing listens."""

    def create_oauth2_request(self, request: Message | grants.Request) -> grants.Request:
        return _Request(request) if isinstance(request, Message) else request

    def handle_response(
        self, status: int | None, body: dict[str, Any] | str | None, headers: list[tuple[str, str]]
    ) -> Answer:
        return Answer(status or 200, "" if body is None else body, dict(headers))
