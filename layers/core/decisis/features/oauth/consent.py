"""The authorization endpoint: ask a person, every time, and pass their answer on.

A session comes in the Authorization header or in the form, never in a cookie, so no other site can
answer for the person.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import wraps
from urllib.parse import urlsplit

from authlib.oauth2 import OAuth2Error, rfc6749

from decisis import clock
from decisis.core.refusals import Unauthenticated
from decisis.features.access.credentials import Consent
from decisis.features.access.id_tokens import verify
from decisis.features.access.people import Seat
from decisis.features.access.sessions import Person, seats_after_sign_in
from decisis.features.oauth import scopes, sign_in
from decisis.features.oauth.consent_page import Question, consent_page
from decisis.features.oauth.messages import Answer, Message, failure
from decisis.features.oauth.server import Server

_CARRIED = (
    *("response_type", "client_id", "redirect_uri", "scope", "state", "resource"),
    *("code_challenge", "code_challenge_method"),
)


def _answering_errors(step: Callable[[Message], Answer]) -> Callable[[Message], Answer]:
    @wraps(step)
    def answer(message: Message) -> Answer:
        try:
            return step(message)
        except OAuth2Error as error:
            return Server().handle_error_response(None, error)
        except Unauthenticated:
            return failure(
                "login_required", "The session is missing, expired or not valid. Start again.", 401
            )

    return answer


@_answering_errors
def ask(message: Message) -> Answer:
    if session := _session(message):
        return _question(message, session)
    try:
        Server().get_consent_grant(message)
    except OAuth2Error as error:
        # Anyone can register any address, so a visitor who has not signed in is never sent there.
        error.redirect_uri = None
        raise
    return sign_in.begin(_carried(message))


@_answering_errors
def ask_after_sign_in(message: Message) -> Answer:
    session, parameters = sign_in.finish(message)
    return _question(replace(message, parameters=parameters), session)


@_answering_errors
def pass_on(message: Message) -> Answer:
    person, server = verify(_session(message)), Server()
    grant = server.get_consent_grant(message, person)
    allowed = _allowed_scopes(message.parameters.get("decision"), (grant.request.scope or "").split())
    if not allowed:
        return server.create_authorization_response(grant.request, grant=grant)
    workspace_id, seat = _chosen_seat(message, _seats(person))
    consent = Consent(
        id=clock.new_id(), client_id=grant.client.id, workspace_id=workspace_id, user_id=seat.user_id
    )
    narrowed = replace(message, parameters={**message.parameters, "scope": " ".join(allowed)})
    grant = server.get_consent_grant(narrowed, person)
    return server.create_authorization_response(grant.request, consent, grant)


def _question(message: Message, session: str) -> Answer:
    person = verify(session)
    grant = Server().get_consent_grant(message, person)
    question = Question(
        client_name=grant.client.name,
        returns_to=urlsplit(grant.redirect_uri or ""),
        person=person.label,
        scopes=(grant.request.scope or "").split(),
        seats=_seats(person),
        fields=_carried(message) | {"session": session},
    )
    return consent_page(question)


def _carried(message: Message) -> dict[str, str]:
    return {name: message.parameters[name] for name in _CARRIED if name in message.parameters}


def _session(message: Message) -> str:
    scheme, _, token = message.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return message.parameters.get("session", "") if message.method == "POST" else ""


def _allowed_scopes(decision: str | None, asked: list[str]) -> list[str]:
    by_decision = {"allow": asked, "allow_without_decide": scopes.without_deciding(asked), "deny": []}
    if decision not in by_decision:
        raise rfc6749.InvalidRequestError(f"'decision' should be one of {', '.join(by_decision)}.")
    return by_decision[decision]


def _seats(person: Person) -> dict[str, Seat]:
    if seats := seats_after_sign_in(person):
        return seats
    raise rfc6749.AccessDeniedError("You are not a member of any workspace.", status_code=403)


def _chosen_seat(message: Message, seats: Mapping[str, Seat]) -> tuple[str, Seat]:
    workspace_id = message.parameters.get("workspace_id") or message.headers.get("x-workspace-id")
    if not workspace_id and len(seats) == 1:
        [workspace_id] = seats
    if workspace_id is None or workspace_id not in seats:
        raise rfc6749.InvalidRequestError("'workspace_id' should name one of your workspaces.")
    return workspace_id, seats[workspace_id]
