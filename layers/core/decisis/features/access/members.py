"""Look up, invite, change and remove a workspace's members."""

from collections.abc import Iterable, Iterator
from typing import Literal

from decisis import clock
from decisis.core.access import Role
from decisis.core.refusals import Conflict
from decisis.core.shapes import Shape
from decisis.features.access.people import Identity, Invitations, Login, Member
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Change, Remove, Unchanged
from decisis.store.scope import Scope


class TeamMember(Shape):
    user_id: str
    email: str
    role: Role
    status: Literal["invited", "active"]
    created_at: str


class InvitedMember(TeamMember):
    invitation_url: str
    """Whoever opens it and signs in becomes this member. It is shown only here."""


def shown(member: Member) -> TeamMember:
    return TeamMember.model_validate(
        member.model_dump() | {"status": "active" if member.login else "invited"}
    )


def find_member(reader: Reader, user_id: str) -> Member | None:
    return reader.get(Member, keys.MEMBERS.at(user_id))


def require_member(reader: Reader, user_id: str) -> Member:
    return reader.require(Member, keys.MEMBERS.at(user_id), "member")


def members_by_id(reader: Reader, user_ids: Iterable[str]) -> dict[str, Member]:
    """Those of the ids that are members now."""
    return {member.user_id: member for member in reader.get_many(Member, map(keys.MEMBERS.at, user_ids))}


def all_members(reader: Reader, after: str = "") -> Iterator[Member]:
    return reader.query(Member, keys.MEMBERS, after=after)


def invitation(reader: Reader, email: str, role: Role) -> tuple[Member, Invitations]:
    """The records that invite a person. Two invitations of one address contend for the second."""
    invitations = reader.get(Invitations, keys.invitations(email)) or Invitations(email=email)
    if any(member.email == email for member in all_members(reader)):
        raise Conflict("already_member", f"email: {email} is already a member, or invited.")
    member = Member(user_id=clock.new_id(), email=email, role=role, created_at=clock.now())
    invitations.waiting[reader.workspace_id] = member.user_id
    return member, invitations


def change_role(scope: Scope, member: Member, role: Role) -> None:
    other_owner = None if role == "owner" else _other_owner(scope, member)
    member.role = role
    identity = _identity(scope, member.login) if member.login else None
    if identity and (seat := identity.seats.get(scope.workspace_id)):
        seat.role = role
    scope.commit(member, identity, other_owner)


def remove_member(scope: Scope, member: Member) -> None:
    scope.commit(Remove(member), _unseated(scope, member), _other_owner(scope, member))


def _unseated(reader: Reader, member: Member) -> Change | None:
    if member.login:
        identity = _identity(reader, member.login)
        identity.seats.pop(reader.workspace_id, None)
        return identity
    invitations = reader.get(Invitations, keys.invitations(member.email))
    if invitations:
        invitations.waiting.pop(reader.workspace_id, None)
    return invitations


def _identity(reader: Reader, login: Login) -> Identity:
    return reader.require(Identity, keys.identity(login.issuer, login.subject), "member")


def _other_owner(reader: Reader, leaving: Member) -> Unchanged | None:
    """Hold the commit to an owner who stays. One who never signed in may be a mistyped address."""
    if leaving.role != "owner":
        return None
    for member in all_members(reader):
        if member.role == "owner" and member.login and member.user_id != leaving.user_id:
            return Unchanged(member)
    raise Conflict("last_owner", "A workspace keeps at least one owner who has signed in.")
