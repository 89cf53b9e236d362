"""Every route of routes.txt against every caller of callers.txt, through the gateway and the authorizer."""

import json
import re
from contextlib import nullcontext
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import pytest
import werkzeug.test

from tests.api.access.world import World

LADDER = ["read", "run", "operate", "configure"]
UNKNOWN_ID = "00000000-0000-4000-8000-000000000000"
LETTERS = {
    (401, "unauthenticated"): "U",
    (403, "insufficient_tier"): "T",
    (403, "insufficient_scope"): "S",
    (403, "insufficient_app_grant"): "G",
    (403, "insufficient_grant"): "X",
    (403, "owner_required"): "O",
    (403, "decide_grant_required"): "D",
    (403, "workspace_required"): "W",
}
KEY_SCOPE = {"read": "read", "run": "write", "operate": "write", "configure": "write"}
TOKEN_SCOPE = {
    "read": "apps:read",
    "run": "apps:operate",
    "operate": "apps:operate",
    "configure": "write",
    "decide": "apps:decide",
}


class Row(NamedTuple):
    tier: str
    method: str
    path: str

    @property
    def rung(self):
        return "read" if self.tier in ("catalog", "person") else self.tier

    @property
    def place(self):
        if "app}" in self.path:
            return "app"
        return "resource" if re.search(r"{\w+}", self.path) else "workspace"

    @property
    def exists(self):
        """Whether an admitted caller finds something there. The app of the table has no install."""
        return not re.search("{}|/install|/session|/refresh", self.path)


def lines(name):
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]


def shape(line):
    return re.sub(r"{\w*}", "{}", line)


ROWS = [
    Row(tier, method, path) for tier, methods, path in lines("routes.txt") for method in methods.split(",")
]
(_, *COLUMNS), *_CALLERS = lines("callers.txt")
CALLERS = {
    " ".join(line[: -len(COLUMNS)]): dict(zip(COLUMNS, line[-len(COLUMNS) :], strict=True))
    for line in _CALLERS
}
SERVED = {
    shape(line)
    for line in json.loads(resources.files("decisis_functions").joinpath("routes.json").read_bytes())
}


def expected(row, caller):
    if row.tier == "public":
        return "."
    if row.tier == "tenant":
        return "W" if CALLERS[caller]["catalog"] == "W" else CALLERS[caller]["any"]
    letter = CALLERS[caller].get(row.tier) or CALLERS[caller][row.place][LADDER.index(row.rung)]
    # Where the path names nothing of ours, another tenant is simply at home.
    return "." if letter == "N" and row.place == "workspace" else letter


def observed(row, caller, answer):
    status = answer.status_code
    if status == 404 and (row.exists or expected(row, caller) == "N"):
        return "N"
    if status not in (401, 403) and status < 500:
        completed_by_a_machine = row.tier == "person" and status < 300 and not caller.startswith("session")
        return "a token for no session" if completed_by_a_machine else "."
    refused = answer.json
    if (row.tier, refused["reason"]) == ("person", "session_required") and not caller.startswith("session"):
        return "."
    if (row.path, refused["reason"]) == ("/oauth/authorize", "login_required"):
        return "."  # The endpoint's own answer to a bearer token that is no session.
    letter = LETTERS.get((status, refused["reason"]), f"{status} {refused['reason']}")
    details = expected_details(row, caller, letter)
    return letter if details.items() <= refused.get("details", {}).items() else f"{letter} without {details}"


def expected_details(row, caller, letter):
    if letter == "T":
        return {"required": "operate" if row.tier == "decide" else row.rung}
    if letter == "S":
        return {"required_scopes": [(KEY_SCOPE if caller.startswith("key") else TOKEN_SCOPE)[row.rung]]}
    return {}


@pytest.fixture(scope="module")
def world(process_stack):
    return World(process_stack)


@pytest.fixture(scope="module")
def gateway(process_stack):
    """The gateway without its socket, which would take most of the time of these thousands of requests."""
    return werkzeug.test.Client(process_stack.local.gateway, use_cookies=False)


@pytest.fixture(scope="module")
def remembering():
    """Spares moto from answering the same read of the table twice with no write between."""
    answers = {}

    def intercept(call, proceed):
        if call.writes:
            answers.clear()
        if call.writes or call.service != "dynamodb":
            return proceed()
        question = repr((call.operation, call.parameters))
        if question not in answers:
            answers[question] = proceed()
        return answers[question]

    return intercept


@pytest.fixture
def send(stack, backend_name, gateway, remembering):
    def request(method, path, headers):
        # An unreadable body is refused after access is decided, so admitted callers change little.
        data = None if method in ("GET", "DELETE") else b"{"
        return gateway.open(path, stack.url, method=method, headers=dict(headers), data=data)

    with stack.aws.intercepting(remembering) if backend_name == "aws" else nullcontext():
        yield request


def test_every_route_has_a_row_and_every_row_is_served():
    assert {shape(f"{row.method} {row.path}") for row in ROWS} == SERVED


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row.method} {row.path}")
def test_each_caller_gets_what_the_table_says(world, send, row):
    path = re.sub(
        r"{(\w*)}", lambda found: str(getattr(world, found[1])) if found[1] else UNKNOWN_ID, row.path
    )

    answers = {caller: send(row.method, path, world.callers[caller].headers) for caller in CALLERS}

    got = {caller: observed(row, caller, answer) for caller, answer in answers.items()}
    assert got == {caller: expected(row, caller) for caller in CALLERS}
