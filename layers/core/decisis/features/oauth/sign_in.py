"""Sign a person in at the issuer, with a code and PKCE. A cookie carries the request there and back."""

import base64
import hmac
import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

import httpx
from authlib.common.urls import add_params_to_uri
from authlib.oauth2 import rfc6749, rfc7636

from decisis.core import codec
from decisis.core.refusals import Refusal, Unavailable
from decisis.features.access.credentials import hash_of, new_secret
from decisis.features.access.issuer import http, issuer_at
from decisis.features.oauth.messages import Answer, Message
from decisis.store.backend import backend

CALLBACK = "/oauth/callback"
_COOKIE = re.compile(r"(?:^|;)\s*decisis_sign_in=([0-9a-f]+)\.([A-Za-z0-9_=-]*)")
_COOKIE_SECONDS = 900
_MAX_REQUEST_CHARACTERS = 2900
"""In base64 and with its verifier, this fits the 4,096 bytes of a cookie."""


def begin(parameters: Mapping[str, str]) -> Answer:
    request, verifier = urlencode(parameters), new_secret()
    if len(request) > _MAX_REQUEST_CHARACTERS:
        raise rfc6749.InvalidRequestError(
            f"The request is past the limit of {_MAX_REQUEST_CHARACTERS} characters."
        )
    asked = _as_client() | {
        "response_type": "code",
        "scope": "openid email",
        "state": _state(verifier),
        "code_challenge": rfc7636.create_s256_code_challenge(verifier),
        "code_challenge_method": "S256",
    }
    location = add_params_to_uri(
        issuer_at(backend().site().discovery_url).endpoint("authorization_endpoint"), asked
    )
    cookie = f"decisis_sign_in={verifier}.{base64.urlsafe_b64encode(request.encode()).decode()}"
    attributes = f"Path={CALLBACK}; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
    secure = "; Secure" if backend().site().url.startswith("https:") else ""
    return Answer(303, headers={"location": location, "set-cookie": f"{cookie}; {attributes}{secure}"})


def finish(message: Message) -> tuple[str, dict[str, str]]:
    """The person's session token, and the parameters that `begin` was given."""
    verifier, parameters = _remembered(message)
    if "code" not in message.parameters:
        raise rfc6749.AccessDeniedError("The sign-in was refused or cancelled.")
    return _redeem(message.parameters["code"], verifier), parameters


def _as_client() -> dict[str, str]:
    return {"client_id": backend().site().client_id, "redirect_uri": backend().site().url + CALLBACK}


def _state(verifier: str) -> str:
    return hash_of(f"state {verifier}")


def _remembered(message: Message) -> tuple[str, dict[str, str]]:
    lost = rfc6749.InvalidRequestError("This sign-in has expired or began in another browser. Start again.")
    cookie = _COOKIE.search(message.headers.get("cookie", ""))
    state = message.parameters.get("state", "").encode(errors="replace")
    if cookie is None or not hmac.compare_digest(_state(cookie[1]).encode(), state):
        raise lost
    try:
        return cookie[1], dict(parse_qsl(base64.urlsafe_b64decode(cookie[2]).decode()))
    except ValueError:
        raise lost from None


def _redeem(code: str, verifier: str) -> str:
    form = _as_client() | {"grant_type": "authorization_code", "code": code, "code_verifier": verifier}
    endpoint = issuer_at(backend().site().discovery_url).endpoint("token_endpoint")
    try:
        answer = http().post(endpoint, data=form)
        if answer.is_client_error:
            raise rfc6749.InvalidRequestError("The sign-in service refused its code. Start again.")
        return str(codec.decode(answer.raise_for_status().content)["id_token"])
    except (httpx.HTTPError, Refusal, KeyError, TypeError) as error:
        raise Unavailable(
            "issuer_unavailable", f"The sign-in service gave no ID token at {endpoint}."
        ) from error
