import base64
import json
import time

import pytest
from joserfc import jwt
from joserfc.jwk import ECKey, OctKey, RSAKey
from werkzeug import Response

from decisis.features.access.issuer import issuer_at
from decisis_local.stack.issuer import KEYS_PATH, Issuer
from tests.api.access.cast import body, refusal

UNAUTHENTICATED = (401, "unauthenticated")


def segment(value):
    return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")


@pytest.fixture
def claims(stack, workspace):
    return jwt.decode(stack.session(workspace.owner_email), stack.local.issuer.key).claims


@pytest.fixture
def me(stack):
    return lambda token: stack.client(token).get("/v1/me")


class Published:
    """Stands in for the local issuer's JWKS. With `keys` None it is down."""

    def __init__(self, keys):
        self.keys, self.fetches = keys, 0

    def answer(self):
        self.fetches += 1
        return Response(json.dumps({"keys": self.keys}), 503 if self.keys is None else 200)


@pytest.fixture
def published(stack, monkeypatch):
    stand_in, respond = Published([stack.local.issuer.key.as_dict(private=False)]), Issuer.respond
    monkeypatch.setattr(
        Issuer,
        "respond",
        lambda self, got: stand_in.answer() if got.path == KEYS_PATH else respond(self, got),
    )
    issuer_at.cache_clear()
    yield stand_in
    issuer_at.cache_clear()


def signed(claims, key, algorithm="ES256"):
    return jwt.encode({"alg": algorithm, "kid": key.kid}, claims, key)


@pytest.mark.parametrize(
    "change",
    [
        {"exp": int(time.time()) - 5},
        {"exp": "never"},
        {"nbf": int(time.time()) + 86_400},
        {"iss": "https://issuer.example"},
        {"aud": "another-client"},
        {"token_use": "access"},
        {"sub": ""},
        {"sub": 7},
    ],
    ids=lambda change: f"{next(iter(change))}-{type(next(iter(change.values()))).__name__}",
)
def test_a_token_with_a_wrong_claim_is_a_401(stack, workspace, me, change):
    assert refusal(me(stack.session(workspace.owner_email, **change))) == UNAUTHENTICATED


@pytest.mark.parametrize("name", ["exp", "iss", "aud", "sub"])
def test_a_token_without_a_required_claim_is_a_401(stack, claims, me, name):
    del claims[name]
    assert refusal(me(signed(claims, stack.local.issuer.key, "RS256"))) == UNAUTHENTICATED


def test_a_token_without_cognitos_own_claim_from_a_clock_slightly_ahead_is_taken(stack, claims, me):
    del claims["token_use"]
    claims |= {"iat": int(time.time()) + 20, "aud": [claims["aud"]]}
    assert body(me(signed(claims, stack.local.issuer.key, "RS256")))["role"] == "owner"


def test_an_unsigned_foreign_or_altered_token_is_a_401(stack, claims, me):
    own = stack.local.issuer.key
    header, _, signature = stack.session("someone@example.com").split(".")
    tokens = [
        f"{segment({'alg': 'none', 'kid': own.kid})}.{segment(claims)}.",
        signed(claims, RSAKey.generate_key(2048, {"kid": own.kid}), "RS256"),
        signed(claims, ECKey.generate_key(parameters={"kid": own.kid})),
        signed(claims, OctKey.generate_key(256, {"kid": own.kid}), "HS256"),
        f"{header}.{segment(claims)}.{signature}",
        f"{segment({'alg': 'RS256', 'kid': []})}.{segment(claims)}.{signature}",
        f"{segment(['alg'])}.{segment(claims)}.{signature}",
        "not.a.token",
    ]
    assert [refusal(me(token)) for token in tokens] == [UNAUTHENTICATED] * len(tokens)


def test_a_new_key_works_at_once_and_a_withdrawn_one_ends(stack, workspace, claims, me, published, travel):
    old, new = stack.session(workspace.owner_email), ECKey.generate_key(auto_kid=True)
    assert me(old).status_code == 200

    published.keys += [{"kty": "of-the-future", "kid": "x"}, new.as_dict(private=False)]
    assert (me(signed(claims, new)).status_code, me(old).status_code) == (200, 200)

    published.keys = [new.as_dict(private=False)]
    travel(601)
    assert (me(signed(claims, new)).status_code, me(old).status_code) == (200, 401)


def test_tokens_with_unknown_keys_do_not_flood_the_issuer(claims, me, published):
    for _ in range(5):
        assert refusal(me(signed(claims, ECKey.generate_key(auto_kid=True)))) == UNAUTHENTICATED
    assert published.fetches == 1


def test_an_issuer_that_is_down_is_our_failure_and_leaves_keys_working(api, owner, published):
    published.keys = None
    assert body(owner.get("/v1/me"), 503)["code"] == "INTERNAL_ERROR"
    assert api.get("/v1/me").status_code == 200
