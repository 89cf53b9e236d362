"""The local issuer's sign-in page and token endpoint: a code with PKCE, for this site alone.

There are no passwords. A person pastes a token from `decisis token`, so signing in still takes the
right to read the data folder.
"""

import secrets
from collections.abc import Callable
from html import escape
from urllib.parse import urlencode

from authlib.common.urls import add_params_to_uri
from authlib.oauth2.rfc7636.challenge import CODE_VERIFIER_PATTERN, compare_s256_code_challenge
from werkzeug import Request, Response
from werkzeug.utils import redirect

from decisis import clock
from decisis.core import codec
from decisis.features.oauth.page import page
from decisis.features.oauth.sign_in import CALLBACK
from decisis.store.backend import backend
from decisis.store.keys import Key
from decisis.store.records import Record, Remove
from decisis.store.scope import Scope, until_uncontended

_CODE_SECONDS = 60


class _Code(Record):
    """Kept in the table, since another of the server's processes may be asked to redeem it."""

    code_hash: str
    id_token: str
    redirect_uri: str
    challenge: str
    expires_at: str

    def key(self) -> Key:
        return _key(self.code_hash)

    def discard_at(self) -> str:
        return self.expires_at


class SignIn:
    def __init__(self, client_id: str, is_session: Callable[[str], bool]) -> None:
        self._client_id = client_id
        self._is_session = is_session

    def authorize(self, request: Request) -> Response:
        if problem := self._problem(request):
            return _page(f"<p>{problem}</p>", 400)
        if request.method != "POST":
            return _page(_form(request), 200)
        token = request.form.get("token", "").strip()
        if not self._is_session(token):
            return _page(f'<p role="alert">That is not a live token of this server.</p>{_form(request)}', 401)
        asked, code = request.args, secrets.token_urlsafe()
        Scope().commit(
            _Code(
                code_hash=codec.digest(code),
                id_token=token,
                redirect_uri=asked["redirect_uri"],
                challenge=asked["code_challenge"],
                expires_at=clock.later(_CODE_SECONDS),
            )
        )
        state = {"state": asked["state"]} if "state" in asked else {}
        return redirect(add_params_to_uri(asked["redirect_uri"], {"code": code} | state), 303)

    def token(self, request: Request) -> Response:
        form = request.form
        waiting = until_uncontended(lambda: _redeem(form.get("code", "")))
        verifier = form.get("code_verifier", "")
        if not (
            waiting
            and waiting.expires_at > clock.now()
            and (form.get("grant_type"), form.get("client_id")) == ("authorization_code", self._client_id)
            and form.get("redirect_uri") == waiting.redirect_uri
            and CODE_VERIFIER_PATTERN.fullmatch(verifier)
            and compare_s256_code_challenge(verifier, waiting.challenge)
        ):
            return _json({"error": "invalid_grant"}, 400)
        return _json(
            {"id_token": waiting.id_token, "access_token": waiting.id_token, "token_type": "Bearer"}, 200
        )

    def _problem(self, request: Request) -> str | None:
        asked = request.args
        port = request.environ["SERVER_PORT"]
        origins = (f"http://127.0.0.1:{port}", f"http://localhost:{port}", backend().site().url)
        own = [origin + path for origin in origins for path in ("/", CALLBACK)]
        if asked.get("client_id") != self._client_id or asked.get("redirect_uri") not in own:
            return "Only this server's console and consent page can ask for a sign-in."
        kind = (asked.get("response_type"), asked.get("code_challenge_method"))
        if kind != ("code", "S256") or not asked.get("code_challenge"):
            return "A sign-in needs response_type=code and an S256 code_challenge."
        return None


def _key(code_hash: str) -> Key:
    return Key(f"sign-in-code#{code_hash}", "sign-in-code", shared=True)


def _redeem(code: str) -> _Code | None:
    """A code is used up by its first use, right or wrong."""
    if found := Scope().get(_Code, _key(codec.digest(code))):
        Scope().commit(Remove(found))
    return found


def _form(request: Request) -> str:
    return (
        "<p>Run <code>decisis token --data DIR --email YOU</code> and paste what it prints.</p>"
        f'<form method="post" action="?{escape(urlencode(request.args))}">'
        '<label>Session token<input name="token" type="password" required autofocus></label>'
        '<button class="main">Sign in</button></form>'
    )


def _page(markup: str, status: int) -> Response:
    # Wider than this site, because a consent request with an error goes on to its client.
    answer = page("Sign in to the local server", markup, form_action="*")
    return Response(str(answer.body), status, {**answer.headers, "cache-control": "no-store"})


def _json(document: dict[str, str], status: int) -> Response:
    return Response(
        codec.encode(document), status, {"cache-control": "no-store"}, mimetype="application/json"
    )
