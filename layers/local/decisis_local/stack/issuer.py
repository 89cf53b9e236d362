"""The local OpenID Connect issuer, in Cognito's place. Whoever can read the data folder can sign in."""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from wsgiref.types import StartResponse, WSGIEnvironment

from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import RSAKey
from werkzeug import Request, Response
from werkzeug.exceptions import NotFound as NoSuchPage

from decisis import clock
from decisis.core.refusals import NotFound
from decisis_local.embedded.disk import write_private
from decisis_local.stack.sign_in import SignIn

CLIENT_ID = "decisis-console"
PREFIX = "/issuer"
DISCOVERY_PATH = f"{PREFIX}/.well-known/openid-configuration"
KEYS_PATH = f"{PREFIX}/.well-known/jwks.json"
AUTHORIZE_PATH = f"{PREFIX}/authorize"
TOKEN_PATH = f"{PREFIX}/token"
SESSION_SECONDS = 30 * 86_400
_FILE = "issuer.json"


@dataclass(frozen=True, eq=False)
class Issuer:
    name: str
    """The `iss` of its tokens: its address at the folder's first start, kept whatever the port is later."""
    key: RSAKey

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Needs no running server."""
        if not (folder / _FILE).is_file():
            raise NotFound(
                f"{folder} is not a data folder with the built-in issuer. `decisis serve --data` makes one."
            )
        stored = json.loads((folder / _FILE).read_bytes())
        return cls(stored["issuer"], RSAKey.import_key(stored["key"]))

    @classmethod
    def load_or_create(cls, folder: Path, url: str) -> Self:
        if not (folder / _FILE).exists():
            key = RSAKey.generate_key(2048, {"alg": "RS256", "use": "sig"}, auto_kid=True)
            stored = {"format": 1, "issuer": url + PREFIX, "key": key.as_dict(private=True)}
            write_private(folder / _FILE, json.dumps(stored))
        return cls.load(folder)

    def mint(self, email: str, seconds: int = SESSION_SECONDS, **claims: Any) -> str:
        """An ID token for a verified address. `claims` add to the usual ones, or replace them."""
        now = int(time.time())
        usual = {
            "iss": self.name,
            "aud": CLIENT_ID,
            "sub": clock.derived_id("person", email.lower()),
            "email": email,
            "email_verified": True,
            "token_use": "id",
            "iat": now,
            "exp": now + seconds,
        }
        return jwt.encode({"alg": "RS256", "kid": self.key.kid}, usual | claims, self.key)

    def application(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self.respond(Request(environ))(environ, start_response)

    def respond(self, request: Request) -> Response:
        if request.path == AUTHORIZE_PATH:
            return self._sign_in.authorize(request)
        if request.path == TOKEN_PATH:
            return self._sign_in.token(request)
        if request.path == DISCOVERY_PATH:
            document = self._configuration(request.host_url.rstrip("/"))
        elif request.path == KEYS_PATH:
            document = {"keys": [self.key.as_dict(private=False)]}
        else:
            raise NoSuchPage
        return Response(json.dumps(document), mimetype="application/json")

    @cached_property
    def _sign_in(self) -> SignIn:
        return SignIn(CLIENT_ID, self._is_live)

    def _is_live(self, token: str) -> bool:
        try:
            jwt.JWTClaimsRegistry().validate(jwt.decode(token, self.key, ["RS256"]).claims)
        except (JoseError, ValueError):
            return False
        return True

    def _configuration(self, url: str) -> dict[str, Any]:
        return {
            "issuer": self.name,
            "authorization_endpoint": url + AUTHORIZE_PATH,
            "token_endpoint": url + TOKEN_PATH,
            "response_types_supported": ["code"],
            "code_challenge_methods_supported": ["S256"],
            "jwks_uri": url + KEYS_PATH,
            "id_token_signing_alg_values_supported": ["RS256"],
            "subject_types_supported": ["public"],
        }
