"""The ways in which Decisis says no. The API and the command line each map these in one place."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Refusal(Exception):
    """A request that is not carried out, with a stable `reason` and a message that names the cause."""

    def __init__(self, reason: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.details = details


class Unreadable(Refusal):
    """The body or the query cannot be parsed."""


class Invalid(Refusal):
    """It can be parsed and is wrong. The message starts at the place."""


class Unauthenticated(Refusal):
    """There is no valid credential."""


class Forbidden(Refusal):
    """The caller is known and may not do this."""


class NotFound(Refusal):
    """It does not exist, or belongs to another workspace."""

    def __init__(self, message: str) -> None:
        super().__init__("not_found", message)


class Conflict(Refusal):
    """The state of things does not allow it."""


class TooLarge(Refusal):
    """It is past a stated limit, which the message names."""


class Unavailable(Refusal):
    """A service that Decisis depends on did not answer. Trying again may work."""


@contextmanager
def about(place: object) -> Iterator[None]:
    """Lead any refusal's message with the file or the read that it is about."""
    try:
        yield
    except Refusal as refusal:
        refusal.message = f"{place}: {refusal.message}"
        refusal.args = (refusal.message,)
        raise
