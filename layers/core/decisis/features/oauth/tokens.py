"""Codes, access tokens and refresh tokens in the table. All that one consent gave rise to ends with it."""

from dataclasses import dataclass
from typing import Any

from decisis import clock
from decisis.features.access.credentials import Consent, Credential, hash_of, issue, new_secret
from decisis.features.access.members import find_member
from decisis.features.oauth.records import Client, Ticket, TicketKind
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Change, Remove
from decisis.store.scope import Scope

CODE_SECONDS = 300
ACCESS_SECONDS = 3600
REFRESH_SECONDS = 30 * 86_400


@dataclass(frozen=True)
class Holder:
    """For whom a token acts: Authlib's "user"."""

    consent: Consent
    label: str


def save_code(code: str, client: Client, consent: Consent, **fields: Any) -> None:
    consent.expires_at = clock.later(CODE_SECONDS)
    ticket = _ticket("code", code, consent, **fields)
    first_use = client.unused_until is not None
    client.unused_until = None
    Scope().commit(ticket, consent, client if first_use else None)


def usable_ticket(kind: TicketKind, secret: str, client: Client) -> Ticket | None:
    """A ticket that comes a second time has been copied, so that ends its consent."""
    ticket = find_ticket(kind, secret)
    if ticket is None or not ticket.check_client(client) or ticket.expires_at <= clock.now():
        return None
    if ticket.spent:
        end_consent(ticket.consent_id)
        return None
    return ticket


def find_ticket(kind: TicketKind, secret: str) -> Ticket | None:
    ticket = Reader().get(Ticket, keys.oauth_grant(hash_of(secret)))
    return ticket if ticket and ticket.kind == kind else None


def find_consent(consent_id: str) -> Consent | None:
    return Reader().get(Consent, keys.oauth_grant(consent_id))


def find_access_token(token: str) -> Credential | None:
    credential = Reader().get(Credential, keys.credential(hash_of(token)))
    return credential if credential and credential.kind == "oauth" else None


def end_consent(consent_id: str) -> None:
    if consent := find_consent(consent_id):
        Scope().commit(Remove(consent))


def holder_of(consent_id: str, client: Client) -> Holder | None:
    """None once the consent has ended or its person has left the workspace."""
    consent = find_consent(consent_id)
    if consent is None:
        return None
    if consent.user_id is None:
        return Holder(consent, client.name)
    member = find_member(Reader(consent.workspace_id), consent.user_id)
    return Holder(consent, f"{member.email} via {client.name}") if member else None


def exchange(holder: Holder, scope: str, ticket: Ticket | None, refreshable: bool) -> dict[str, Any]:
    """Spend the ticket and store what replaces it in one commit, so that two exchanges cannot both win."""
    consent = holder.consent
    token, credential = issue(
        "oauth",
        holder.label,
        workspace_id=consent.workspace_id,
        user_id=consent.user_id,
        consent_id=consent.id,
        scopes=scope.split(),
        expires_at=clock.later(ACCESS_SECONDS),
    )
    answer = {"access_token": token, "token_type": "Bearer", "expires_in": ACCESS_SECONDS, "scope": scope}
    changes: list[Change] = [credential]
    if ticket:
        ticket.spent = True
        consent.expires_at = clock.later(REFRESH_SECONDS if refreshable else ACCESS_SECONDS)
        changes += [ticket, consent]
    if ticket and refreshable:
        answer["refresh_token"] = secret = new_secret()
        changes.append(_ticket("refresh", secret, consent, scope=ticket.scope))
    Scope().commit(*changes)
    return answer


def _ticket(kind: TicketKind, secret: str, consent: Consent, **fields: Any) -> Ticket:
    """A ticket lasts as long as its consent does at this moment."""
    of_consent = {"client_id": consent.client_id, "consent_id": consent.id, "expires_at": consent.expires_at}
    return Ticket.model_validate({"kind": kind, "secret_hash": hash_of(secret), **of_consent, **fields})
