"""An invitation's one-time link, for people whose issuer does not say that their address is verified."""

import re

from decisis import clock
from decisis.core.access import Caller
from decisis.core.refusals import Conflict, Forbidden, NotFound
from decisis.features.access.credentials import hash_of, new_secret
from decisis.features.access.people import Identity, Invitations, Link, Login, Member, Workspace
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.scope import Scope

LINK_DAYS = 7

_TOKEN = re.compile(r"([0-9a-f-]{36})\.([0-9a-f-]{36})\.[\w-]+", re.ASCII)


def new_link(workspace_id: str, member: Member) -> str:
    """The address to pass on. Once the member is saved it works, and no earlier one does."""
    if member.login:
        raise Conflict("already_member", f"{member.email} has joined already.")
    token = f"{workspace_id}.{member.user_id}.{new_secret()}"
    member.link = Link(secret_hash=hash_of(token), expires_at=clock.later(LINK_DAYS * 86_400))
    return f"{backend().site().url}/#invitation={token}"  # A browser sends no fragment, so no log holds it.


def accept(caller: Caller, token: str) -> tuple[Workspace, Member]:
    if caller.kind != "session":
        raise Forbidden("session_required", "Only a person who is signed in can accept an invitation.")
    if not (named := _TOKEN.fullmatch(token)):
        raise _unusable()
    scope = Scope(named[1])
    blank = Identity(login=Login(issuer=backend().site().issuer, subject=caller.id))
    member, workspace, stored = scope.get_each(
        [(Member, keys.MEMBERS.at(named[2])), (Workspace, keys.WORKSPACE), (Identity, blank.key())]
    )
    if member is None or member.link is None or member.link.secret_hash != hash_of(token):
        raise _unusable()
    if member.login == blank.login:  # A repeat, or their verified address took the invitation up first.
        return workspace, member
    if member.login or member.link.expires_at <= clock.now():
        raise _unusable()
    identity: Identity = stored or blank
    if workspace.id in identity.seats:
        raise Conflict(
            "already_member", f"You are in {workspace.name} already. This link is for {member.email}."
        )
    identity.seat(member, workspace)
    if invitations := scope.get(Invitations, keys.invitations(member.email)):
        invitations.waiting.pop(workspace.id, None)
    scope.commit(member, identity, invitations)
    return workspace, member


def _unusable() -> NotFound:
    return NotFound(
        "This invitation link is used, expired, replaced or incomplete. Ask an owner for a new one."
    )
