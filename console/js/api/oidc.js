// Sign-in at the installation's OpenID issuer: an authorization code with PKCE.

import { replaceAddress } from "../address.js";
import { sha256, toBase64Url } from "./bytes.js";
import { get, reach } from "./client.js";
import { session } from "./session.js";

const PENDING = "decisis.sign-in";

const secret = () => toBase64Url(crypto.getRandomValues(new Uint8Array(32)));

async function issuer() {
  const settings = await get("/v1/sign-in");
  // The issuer returns to one origin only, and the verifier must be waiting there.
  if (new URL(settings.redirect_uri).origin !== location.origin) return settings;
  const answer = await reach(settings.discovery_url);
  if (!answer.ok) throw new Error(`The sign-in service answered ${answer.status}.`);
  return { ...(await answer.json()), ...settings };
}

function leaveFor(endpoint, parameters) {
  const address = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) address.searchParams.set(name, value);
  location.assign(address);
}

export async function beginSignIn() {
  const { authorization_endpoint, token_endpoint, client_id, redirect_uri, scopes_supported } = await issuer();
  if (!authorization_endpoint) {
    throw new Error(
      `Sign-in is offered only at ${redirect_uri}, through an issuer with an authorization endpoint.`,
    );
  }
  const [state, code_verifier] = [secret(), secret()];
  const form = { client_id, redirect_uri, code_verifier };
  sessionStorage.setItem(PENDING, JSON.stringify({ state, form, token_endpoint, back: location.hash }));
  leaveFor(authorization_endpoint, {
    response_type: "code",
    // Cognito gives a refresh token unasked, and refuses this scope. Other issuers need it.
    scope: scopes_supported?.includes("offline_access") ? "openid email offline_access" : "openid email",
    client_id,
    redirect_uri,
    state,
    code_challenge: toBase64Url(await sha256(code_verifier)),
    code_challenge_method: "S256",
  });
}

/** Does nothing unless the issuer has just sent the person back. */
export async function finishSignIn() {
  const returned = new URLSearchParams(location.search);
  if (!returned.has("code") && !returned.has("error")) return;
  const pending = JSON.parse(sessionStorage.getItem(PENDING));
  sessionStorage.removeItem(PENDING);
  replaceAddress(pending?.back ?? "");
  if (!pending || pending.state !== returned.get("state")) {
    throw new Error("This sign-in began in another tab or has been used. Start again.");
  }
  if (returned.has("error")) throw new Error(returned.get("error_description") ?? returned.get("error"));
  const body = new URLSearchParams({
    ...pending.form,
    grant_type: "authorization_code",
    code: returned.get("code"),
  });
  const answer = await reach(pending.token_endpoint, { method: "POST", body });
  if (!answer.ok) throw new Error("The sign-in service refused its code. Start again.");
  const { id_token, refresh_token } = await answer.json();
  const { token_endpoint, form } = pending;
  session.begin(id_token, refresh_token && { token_endpoint, client_id: form.client_id, refresh_token });
}

export async function signOut() {
  session.end();
  sessionStorage.clear();
  const { end_session_endpoint, client_id, redirect_uri } = await issuer().catch(() => ({}));
  if (!end_session_endpoint) return location.assign(location.pathname);
  // Cognito reads `logout_uri`; other issuers read the standard name.
  leaveFor(end_session_endpoint, {
    client_id,
    logout_uri: redirect_uri,
    post_logout_redirect_uri: redirect_uri,
  });
}
