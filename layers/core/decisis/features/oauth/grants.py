"""Authlib's three grants and its revocation endpoint, on our records."""

from dataclasses import dataclass
from typing import Any

from authlib.oauth2 import OAuth2Error, rfc6749, rfc7009, rfc7636

from decisis.features.access.credentials import Credential
from decisis.features.oauth import tokens
from decisis.features.oauth.metadata import CLIENT_AUTH_METHODS
from decisis.features.oauth.records import Client, Ticket
from decisis.features.oauth.tokens import Holder
from decisis.store.backend import backend
from decisis.store.records import Remove
from decisis.store.scope import Scope

Request = rfc6749.OAuth2Request[Client, Any]


def require_own_resource(request: Request) -> None:
    """RFC 8707: our tokens work here alone, so a client that wants one for another server gets none."""
    resource, url = request.payload.data.get("resource"), backend().site().url
    if resource and not f"{resource.lower()}/".startswith(f"{url}/"):
        raise OAuth2Error(f"This server issues tokens only for {url}.", error="invalid_target")


class S256Challenge(rfc7636.CodeChallenge):
    """PKCE as OAuth 2.1 has it: for every client, and never plain."""

    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]  # noqa: RUF012

    def is_code_challenge_required(self, request: Request) -> bool:
        return True

    def get_authorization_code_challenge_method(self, authorization_code: Any) -> str:
        return "S256"


class CodeGrant(rfc6749.AuthorizationCodeGrant[Client, Any, Ticket]):
    TOKEN_ENDPOINT_AUTH_METHODS = CLIENT_AUTH_METHODS

    def validate_requested_scope(self) -> None:
        super().validate_requested_scope()
        require_own_resource(self.request)

    def save_authorization_code(self, code: str, request: Request) -> None:
        tokens.save_code(
            code,
            request.client,
            request.user,
            scope=request.scope,
            redirect_uri=request.payload.redirect_uri,
            code_challenge=request.payload.data["code_challenge"],
        )

    def query_authorization_code(self, code: str, client: Client) -> Ticket | None:
        return tokens.usable_ticket("code", code, client)

    def authenticate_user(self, authorization_code: Ticket) -> Holder | None:
        return tokens.holder_of(authorization_code.consent_id, self.client)

    def delete_authorization_code(self, authorization_code: Ticket) -> None:
        """The commit that stored the token has spent the code."""


class RefreshGrant(rfc6749.RefreshTokenGrant[Client, Any, Ticket]):
    TOKEN_ENDPOINT_AUTH_METHODS = CLIENT_AUTH_METHODS
    INCLUDE_NEW_REFRESH_TOKEN = True

    def authenticate_refresh_token(self, refresh_token: str) -> Ticket | None:
        return tokens.usable_ticket("refresh", refresh_token, self.client)

    def authenticate_user(self, refresh_token: Ticket) -> Holder:
        if holder := tokens.holder_of(refresh_token.consent_id, self.client):
            return holder
        raise rfc6749.InvalidGrantError(
            "The authorization was revoked, or its person has left the workspace."
        )

    def revoke_old_credential(self, refresh_token: Ticket) -> None:
        """The commit that stored the new tokens has spent the old one."""


class MachineGrant(rfc6749.ClientCredentialsGrant[Client, Any]):
    TOKEN_ENDPOINT_AUTH_METHODS = CLIENT_AUTH_METHODS


@dataclass(frozen=True)
class Revocable(rfc6749.TokenMixin):
    client_id: str
    record: Ticket | Credential

    def check_client(self, client: Client) -> bool:
        return client.id == self.client_id


class Revocation(rfc7009.RevocationEndpoint[Client, Any, Revocable]):
    CLIENT_AUTH_METHODS = CLIENT_AUTH_METHODS

    def query_token(self, token_string: str, token_type_hint: str) -> Revocable | None:
        if token_type_hint == "refresh_token":
            ticket = tokens.find_ticket("refresh", token_string)
            return Revocable(ticket.client_id, ticket) if ticket else None
        credential = tokens.find_access_token(token_string)
        consent = tokens.find_consent(credential.consent_id or "") if credential else None
        return Revocable(consent.client_id, credential) if credential and consent else None

    def revoke_token(self, token: Revocable, request: Request) -> None:
        if isinstance(token.record, Ticket):
            tokens.end_consent(token.record.consent_id)
        else:
            Scope().commit(Remove(token.record))
