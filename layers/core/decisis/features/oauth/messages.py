"""What the OAuth endpoints take and give, apart from how it travels."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Message:
    method: str
    headers: Mapping[str, str]
    """By lower-case name."""
    parameters: Mapping[str, str]
    """The query of a GET, or the form of a POST."""


@dataclass(frozen=True)
class Answer:
    """A dict is JSON. From status 400 on it holds `error` and perhaps `error_description`."""

    status: int
    body: dict[str, Any] | str = ""
    headers: Mapping[str, str] = field(default_factory=dict)


def failure(error: str, description: str, status: int = 400) -> Answer:
    return Answer(status, {"error": error, "error_description": description})
