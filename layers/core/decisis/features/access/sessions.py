"""From a verified person to their seats. Invitations to their address are taken up on the way."""

from dataclasses import dataclass

from decisis.core.access import Caller
from decisis.features.access.people import Identity, Invitations, Login, Member, Seat, Workspace
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Remove
from decisis.store.scope import Scope, until_uncontended


@dataclass(frozen=True)
class Person:
    login: Login
    label: str
    verified_email: str | None


def session_caller(person: Person, workspace_id: str | None) -> Caller:
    seats = seats_after_sign_in(person)
    if not workspace_id and len(seats) == 1:
        [workspace_id] = seats
    caller = Caller(kind="session", id=person.login.subject, label=person.label)
    if seat := seats.get(workspace_id or ""):
        caller.workspace_id, caller.user_id, caller.role = workspace_id, seat.user_id, seat.role
        # Journals name the caller by this label, and anyone may claim an address that is not verified.
        caller.label = person.verified_email or seat.email or person.label
    return caller


def seats_after_sign_in(person: Person) -> dict[str, Seat]:
    return until_uncontended(lambda: _identity(person)).seats


def seats_of(login: Login) -> dict[str, Seat]:
    identity = Reader().get(Identity, keys.identity(login.issuer, login.subject))
    return identity.seats if identity else {}


def _identity(person: Person) -> Identity:
    blank = Identity(login=person.login)
    if person.verified_email is None:
        return Reader().get(Identity, blank.key()) or blank
    by_email = keys.invitations(person.verified_email)
    stored, invitations = Reader().get_each([(Identity, blank.key()), (Invitations, by_email)])
    identity: Identity = stored or blank
    while invitations and invitations.waiting:
        _take_up(identity, invitations)
    return identity


def _take_up(identity: Identity, invitations: Invitations) -> None:
    workspace_id, user_id = invitations.waiting.popitem()
    scope = Scope(workspace_id)
    member, workspace = scope.get_each([(Member, keys.MEMBERS.at(user_id)), (Workspace, keys.WORKSPACE)])
    if member is None:
        scope.commit(invitations)
    elif workspace_id in identity.seats:
        # The person is a member already under an earlier address, and keeps that seat.
        scope.commit(invitations, identity, Remove(member))
    else:
        identity.seat(member, workspace)
        scope.commit(invitations, identity, member)
