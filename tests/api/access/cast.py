"""People, keys, apps and tokens, made through the API as their users would make them."""

import uuid
from urllib.parse import parse_qsl, urlsplit

from decisis.features.access import app_tokens
from decisis.features.access.authentication import authenticate
from decisis.store.scope import Scope

REDIRECT = "https://client.example/callback"
# The example of RFC 7636, appendix B.
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"


def body(answer, status=200):
    assert answer.status_code == status, answer.text
    return answer.json()


def refusal(answer):
    return answer.status_code, answer.json().get("reason")


def new_email():
    return f"person-{uuid.uuid4().hex[:12]}@example.com"


def returned(answer):
    """The parameters with which a redirect goes back to the client."""
    assert answer.status_code == 303, answer.text
    return dict(parse_qsl(urlsplit(answer.headers["location"]).query))


def authorization(client_id, **changes):
    usual = {
        "response_type": "code",
        "client_id": client_id,
        "redirect_uri": REDIRECT,
        "scope": "apps:read",
        "state": "af0i fj&sl",
        "code_challenge": CHALLENGE,
        "code_challenge_method": "S256",
    }
    return {name: value for name, value in (usual | changes).items() if value is not None}


class Cast:
    def __init__(self, stack, workspace):
        self.stack, self.workspace, self.owner = stack, workspace, workspace.owner
        self.anyone = stack.client()

    def member(self, role):
        """A client with a new member's session, and the member's user id."""
        email = new_email()
        invited = body(self.owner.post("/v1/team/invite", json={"email": email, "role": role}), 201)
        return self.stack.client(self.stack.session(email)), invited["user_id"]

    def set_role(self, user_id, role):
        return self.owner.put(f"/v1/team/members/{user_id}/workspace-role", json={"role": role})

    def key(self, *scopes, **more):
        """A client with a new key, and the key's id."""
        made = body(self.owner.post("/v1/account/keys", json={"name": "Key", "scopes": scopes, **more}), 201)
        return self.stack.client(made["key"]), made["id"]

    def app(self, slug, **more):
        wanted = {"slug": slug, "display_name": slug, "mode": "rules", **more}
        return body(self.workspace.api.post("/v1/apps", json=wanted), 201)["id"]

    def grant(self, app_id, key_id, level):
        return body(
            self.owner.post(f"/v1/apps/{app_id}/clients", json={"key_id": key_id, "level": level}), 201
        )

    def register(self, **metadata):
        usual = {"redirect_uris": [REDIRECT], "token_endpoint_auth_method": "none", "client_name": "Agent"}
        return body(self.anyone.post("/oauth/register", json=usual | metadata), 201)

    def code(self, person, client_id, **changes):
        form = authorization(client_id, **{"decision": "allow", **changes})
        return returned(person.post("/oauth/authorize", data=form))["code"]

    def redeem(self, client_id, code, **changes):
        form = {"client_id": client_id, "code": code, "redirect_uri": REDIRECT, "code_verifier": VERIFIER}
        return self.anyone.post("/oauth/token", data={"grant_type": "authorization_code", **form, **changes})

    def refresh(self, client_id, token, **more):
        form = {"grant_type": "refresh_token", "client_id": client_id, "refresh_token": token, **more}
        return self.anyone.post("/oauth/token", data=form)

    def tokens(self, person, client_id, scope="apps:read"):
        return body(self.redeem(client_id, self.code(person, client_id, scope=scope)))

    def oauth(self, person, scope):
        return self.stack.client(self.tokens(person, self.register()["client_id"], scope)["access_token"])

    def machine_client(self, *scopes):
        return body(self.owner.post("/v1/account/oauth-clients", json={"name": "ERP", "scopes": scopes}), 201)

    def machine_token(self, client, **more):
        form = {"grant_type": "client_credentials", **more}
        return self.anyone.post(
            "/oauth/token", data=form, auth=(client["client_id"], client["client_secret"])
        )

    def service(self, app_id, *scopes):
        return self._holding(app_tokens.service_key(self.workspace.id, app_id, "Service", scopes))

    def surface(self, person, app_id, *scopes, origins=()):
        return self._holding(app_tokens.surface_token(authenticate(person.headers), app_id, scopes, origins))

    def _holding(self, issued):
        Scope(self.workspace.id).commit(issued.credential)
        return self.stack.client(issued.token)
