"""What generators miss, put into every place of a good request: its body, path, query and headers."""

import base64
import json
import random
from functools import partial
from urllib.parse import quote, urlencode

import pytest

from tests.system.fuzz.examples import BODIES, FORMS, QUERIES, example
from tests.system.fuzz.prober import OPERATIONS

HOLE = "\N{HOLE}"
JSON = {"content-type": "application/json"}
TEXTS = ["", " ", "a\0b", "\r\nx: y", "x" * 3000, "\U0010ffff" * 700, "٣", "0001-01-01T00:00:00+23:59"]
VALUES = [
    *map(json.dumps, [*TEXTS, "x" * 500_000, None, True, -1, 0, [], {}, [None], {"": {"\0": []}}]),
    '"\\ud800"',
    *("9" * 38, "1e100", "1e-100", "1e99999999", "9" * 5000),
    *("[" * depth + "]" * depth for depth in (55, 100_000)),
]
"""As JSON text."""
IN_URLS = [
    *(quote(text, safe="") for text in TEXTS[1:]),
    *("%ED%A0%80", "%FF", "%2F", "-1", "9" * 30, "9" * 5000, "1e400"),
    *(base64.urlsafe_b64encode(text.encode()).decode() for text in [*TEXTS[2:7], "9" * 11]),
]
"""The last are cursors that hold such text."""
HEADERS = [
    "idempotency-key",
    "if-match",
    "if-none-match",
    "x-workspace-id",
    "origin",
    "authorization",
    "accept",
]
IN_HEADERS = [b"", b"x" * 6000, b"\xff\xfe", b"Bearer \xe9.\xe9.\xe9", b"Basic \xe9", b"text/html"]
BODY_BYTES = [b"", b"\0", b"\xff\xfe{\0}\0", b"\xef\xbb\xbf{}", b"PK\3\4", b'a,a\n"1', b"%FF=%00&&=", b"null"]
MEDIA_TYPES = [
    "text/csv",
    "application/octet-stream",
    "application/x-ndjson",
    "multipart/form-data",
    "",
    "/;=",
]
MEDIA_TYPES += [
    "application/x-www-form-urlencoded",
    "application/vnd.ms-excel",
    "application/json; charset=utf-16",
]


def holed(value):
    """Copies of a document, each with a hole in the place of one value or one key."""
    yield HOLE
    if isinstance(value, list):
        for n, child in enumerate(value):
            yield from ([*value[:n], each, *value[n + 1 :]] for each in holed(child))
    elif isinstance(value, dict) and value:
        for name, child in value.items():
            yield from (value | {name: each} for each in holed(child))
        *kept, (_, last) = value.items()
        yield dict(kept) | {HOLE: last}


def bad_body(prober, operation, place, value):
    body = list(holed(example(operation, prober.world(operation))))[place]
    text = json.dumps(body).replace(json.dumps(HOLE), value)
    prober.send(operation, content=text.encode(), headers=JSON)


def otherwise_good(prober, operation, **request):
    if needed := QUERIES.get(operation.label):
        name, given = needed.partition("=")[0], request.get("query", "")
        request["query"] = given if given.startswith(f"{name}=") else f"{needed}&{given}"
    if form := FORMS.get(operation.definition.raw["operationId"]):
        return prober.send(operation, data=form, **request)
    return prober.send(operation, json=example(operation, prober.world(operation)), **request)


def bad_requests(prober, operation):
    raw, good = operation.definition.raw, partial(otherwise_good, prober, operation)
    for parameter in raw["parameters"]:
        if parameter["name"] == "app_id" and not operation.path.endswith("{app_id}"):
            continue  # The authorizer reads it, in one way for all routes.
        for text in IN_URLS:
            if parameter["in"] == "path":
                yield partial(good, ids={parameter["name"]: text})
            elif parameter["in"] == "query":
                yield partial(good, query=f"{parameter['name']}={text}")
    for name in FORMS.get(raw["operationId"], {}):
        others = urlencode({key: value for key, value in FORMS[raw["operationId"]].items() if key != name})
        form = {"content-type": "application/x-www-form-urlencoded"}
        yield from (
            partial(prober.send, operation, content=f"{others}&{name}={t}", headers=form) for t in IN_URLS
        )
    if (body := example(operation, prober.world(operation))) is not None:
        for place in range(len(list(holed(body)))):
            yield from (partial(bad_body, prober, operation, place, value) for value in VALUES)


def tried(requests, count):
    requests = list(requests)
    for send in requests if count is None else random.Random(11).sample(requests, min(count, len(requests))):
        send()


def test_every_operation_with_a_body_has_an_example():
    raws = [operation.definition.raw for operation in OPERATIONS.values()]
    assert {raw["operationId"] for raw in raws if "requestBody" in raw} == {*BODIES, *FORMS}


@pytest.mark.timeout(1800)
def test_bad_values_get_a_documented_answer(prober, operation, full):
    answer = otherwise_good(prober, operation)
    if operation.definition.raw["operationId"] not in NEVER_GOOD:
        assert answer.status_code < 400, f"Bad values would stop at this refusal: {answer.text}"
    tried(bad_requests(prober, operation), None if full else 3)
    prober.assert_nothing_found()


NEVER_GOOD = {*FORMS, "oauth_authorize", "oauth_callback", "mcp_get", "trust_get_replay"}
NEVER_GOOD |= {
    "hosted_register",
    "hosted_refresh",
    "hosted_verify_subscriptions",
    "logic_compile",
}  # These need a host to connect to.


@pytest.mark.parametrize(
    "label",
    [
        "GET /v1/apps",
        "PATCH /v1/apps/{app_id}",
        "POST /v1/apps/{app_id}/runs",
        "POST /oauth/token",
        "POST /mcp",
    ],
)
def test_bad_headers_get_a_documented_answer(prober, label, full):
    good = partial(otherwise_good, prober, OPERATIONS[label])
    tried(
        (partial(good, headers={name: value}) for name in HEADERS for value in IN_HEADERS),
        None if full else 4,
    )
    prober.assert_nothing_found()


@pytest.mark.parametrize(
    "label",
    [
        "POST /v1/apps",
        "POST /v1/apps/{app_id}/runs",
        "PUT /v1/reference-data/{source_id}",
        "POST /oauth/token",
        "POST /mcp",
    ],
)
def test_bodies_of_the_wrong_type_get_a_documented_answer(prober, label, full):
    send = partial(prober.send, OPERATIONS[label])
    wrong = [partial(send, content=b, headers={"content-type": t}) for b in BODY_BYTES for t in MEDIA_TYPES]
    tried(wrong, None if full else 6)
    prober.assert_nothing_found()
