"""Verify a session: an ID token of the configured issuer."""

from typing import Any

from joserfc import jws, jwt
from joserfc.errors import JoseError

from decisis.core.refusals import Unauthenticated
from decisis.features.access.issuer import issuer_at
from decisis.features.access.people import Login, normal_email
from decisis.features.access.sessions import Person
from decisis.store.backend import backend

_ALGORITHMS = ["RS256", "ES256"]
_CLOCK_SKEW_SECONDS = 60


class _Claims(jwt.JWTClaimsRegistry):
    """The issuer's clock may run a little ahead of ours, but an expiry gets no grace."""

    def validate_exp(self, value: object) -> None:
        jwt.JWTClaimsRegistry().validate_exp(value)


def verify(token: str) -> Person:
    try:
        claims = _verified_claims(token)
    except (JoseError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise Unauthenticated("unauthenticated", "The session token is not valid.") from error
    email = normal_email(claims["email"]) if isinstance(claims.get("email"), str) else None
    # Cognito passes a federated provider's flag on as text.
    verified = claims.get("email_verified") in (True, "true")
    login = Login(issuer=claims["iss"], subject=claims["sub"])
    return Person(login, email or login.subject, email if verified else None)


def _verified_claims(token: str) -> dict[str, Any]:
    header = jws.extract_compact(token.encode()).headers()
    here = backend().site()
    key = issuer_at(here.discovery_url).key(header.get("kid", ""))
    if key is None:
        raise ValueError("the issuer has no such key")
    registry = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
    claims = jwt.decode(token, key, registry=registry).claims
    _Claims(
        leeway=_CLOCK_SKEW_SECONDS,
        iss={"essential": True, "value": here.issuer},
        aud={"essential": True, "value": here.client_id},
        sub={"essential": True},
        exp={"essential": True},
        token_use={"value": "id"},
    ).validate(claims)
    return claims
