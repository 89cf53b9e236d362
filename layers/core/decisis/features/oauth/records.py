"""Clients, codes and refresh tokens as they are stored, in the shapes that Authlib asks for."""

import hmac
from typing import Literal

from authlib.oauth2.rfc6749 import AuthorizationCodeMixin, ClientMixin, TokenMixin
from pydantic import Field

from decisis.features.access.credentials import hash_of
from decisis.features.oauth import redirects, scopes
from decisis.store import keys
from decisis.store.records import Listing, Record


class Client(Record, ClientMixin):
    id: str
    name: str
    created_at: str
    grant_types: list[str]
    scopes: list[str]
    """The most that it may ask for."""
    default_scopes: list[str]
    redirect_uris: list[str] = Field(default_factory=list)
    secret_hash: str | None = None
    workspace_id: str | None = None
    """Set for a client that an owner registered, which acts for no person."""
    unused_until: str | None = None
    """Anyone can register a client, so one that nobody has allowed by then is dropped."""

    def key(self) -> keys.Key:
        return keys.oauth_client(self.id)

    def listings(self) -> list[Listing]:
        return [Listing(keys.OAUTH_CLIENTS.at(self.id))] if self.workspace_id else []

    def discard_at(self) -> str | None:
        return self.unused_until

    def get_client_id(self) -> str:
        return self.id

    def get_default_redirect_uri(self) -> str | None:
        return self.redirect_uris[0] if len(self.redirect_uris) == 1 else None

    def get_allowed_scope(self, scope: str | None) -> str | None:
        asked = set((scope or "").split() or self.default_scopes)
        if not asked <= set(self.scopes):
            return None
        return " ".join(each for each in scopes.MEANINGS if each in asked)

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return any(redirects.matches(registered, redirect_uri) for registered in self.redirect_uris)

    def check_client_secret(self, client_secret: str) -> bool:
        return hmac.compare_digest(self.secret_hash or "", hash_of(client_secret))

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return (method == "none") == (self.secret_hash is None)

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code" and "authorization_code" in self.grant_types

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type in self.grant_types


TicketKind = Literal["code", "refresh"]


class Ticket(Record, AuthorizationCodeMixin, TokenMixin):
    """A code or a refresh token. It works once, and stays after that so that a second use is noticed."""

    secret_hash: str
    kind: TicketKind
    client_id: str
    consent_id: str
    scope: str
    expires_at: str
    spent: bool = False
    redirect_uri: str | None = None
    code_challenge: str | None = None

    def key(self) -> keys.Key:
        return keys.oauth_grant(self.secret_hash)

    def discard_at(self) -> str:
        return self.expires_at

    def get_redirect_uri(self) -> str | None:
        return self.redirect_uri

    def get_scope(self) -> str:
        return self.scope

    def check_client(self, client: Client) -> bool:
        return client.id == self.client_id
