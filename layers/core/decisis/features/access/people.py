"""A workspace's members, and the two shared records through which a session finds its memberships."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from decisis.core.access import Role
from decisis.core.shapes import Shape
from decisis.store import keys
from decisis.store.records import Record

_EMAIL = re.compile(r"[^@\s<>,;]{1,64}@[^@\s<>,;]{1,189}")


def normal_email(text: str) -> str:
    return text.strip().lower()


def checked_email(text: str) -> str:
    email = normal_email(text)
    if not (_EMAIL.fullmatch(email) and email.isprintable()):
        raise ValueError("should be one email address, such as ada@example.com")
    return email


Email = Annotated[str, AfterValidator(checked_email)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]


class Workspace(Record):
    id: str
    name: str
    created_at: str

    def key(self) -> keys.Key:
        return keys.WORKSPACE


class Login(Shape):
    issuer: str
    subject: str


class Link(Shape):
    secret_hash: str
    expires_at: str


class Member(Record):
    user_id: str
    """New with each invitation, so that nothing issued to a removed member works when they return."""
    email: str
    role: Role
    created_at: str
    login: Login | None = None
    """None until the person first signs in."""
    link: Link | None = None
    """Their invitation's latest link."""

    def key(self) -> keys.Key:
        return keys.MEMBERS.at(self.user_id)


class Seat(Shape):
    user_id: str
    role: Role
    workspace_name: str
    email: str | None = None
    """The address that was invited. Seats of format 1 lack it."""


class Identity(Record):
    """A person's seats by workspace id. A seat is written in one transaction with its member."""

    login: Login
    seats: dict[str, Seat] = Field(default_factory=dict)

    def key(self) -> keys.Key:
        return keys.identity(self.login.issuer, self.login.subject)

    def seat(self, member: Member, workspace: Workspace) -> None:
        """Make this person the member who was invited."""
        member.login = self.login
        self.seats[workspace.id] = Seat(
            user_id=member.user_id, role=member.role, workspace_name=workspace.name, email=member.email
        )


class Invitations(Record):
    """The members that wait for this address to sign in: a user id by workspace id."""

    email: str
    waiting: dict[str, str] = Field(default_factory=dict)

    def key(self) -> keys.Key:
        return keys.invitations(self.email)
