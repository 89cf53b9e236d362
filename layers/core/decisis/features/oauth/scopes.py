"""The scopes that a client can ask for, in the words of the consent page."""

DECIDE = "apps:decide"
DEFAULT = "apps:read"

MEANINGS = {
    DEFAULT: "See apps, their runs and their reviews",
    "apps:operate": "Run apps, resolve reviews, replay runs and disable apps",
    DECIDE: "Claim decision tasks and decide them in your name",
    "read": "See apps, their runs and their reviews",
    "write": "Run and operate apps, and also create, edit and publish them",
}


def without_deciding(scopes: list[str]) -> list[str]:
    return [scope for scope in scopes if scope != DECIDE]
