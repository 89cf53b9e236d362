// Sign-in at the installation's OpenID issuer: an authorization code with PKCE.

import { replaceAddress } from "../address";
import { sha256, toBase64Url } from "../api/bytes";
import { api, reach, type Schema } from "../api/client";
import { session } from "../api/session";

const PENDING = "decisis.sign-in";

interface Issuer extends Schema<"SignInSettings"> {
  authorization_endpoint?: string;
  token_endpoint?: string;
  end_session_endpoint?: string;
  scopes_supported?: string[];
}

interface Pending {
  state: string;
  form: { client_id: string; redirect_uri: string; code_verifier: string };
  token_endpoint: string;
  back: string;
}

const secret = () => toBase64Url(crypto.getRandomValues(new Uint8Array(32)));

async function issuer(): Promise<Issuer> {
  const settings = await api.get("/v1/sign-in");
  // The issuer returns to one origin only, and the verifier must be waiting there.
  if (new URL(settings.redirect_uri).origin !== location.origin) return settings;
  const answer = await reach(settings.discovery_url);
  if (!answer.ok) throw new Error(`The sign-in service answered ${answer.status}.`);
  return { ...(await answer.json()), ...settings };
}

function leaveFor(endpoint: string, parameters: Record<string, string>): void {
  const address = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) address.searchParams.set(name, value);
  location.assign(address);
}

export async function beginSignIn(): Promise<void> {
  const { authorization_endpoint, token_endpoint, client_id, redirect_uri, scopes_supported } =
    await issuer();
  if (!authorization_endpoint || !token_endpoint) {
    throw new Error(
      `Sign-in is offered only at ${redirect_uri}, through an issuer with an authorization endpoint.`,
    );
  }
  const [state, code_verifier] = [secret(), secret()];
  const form = { client_id, redirect_uri, code_verifier };
  const pending: Pending = { state, form, token_endpoint, back: location.hash };
  sessionStorage.setItem(PENDING, JSON.stringify(pending));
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
export async function finishSignIn(): Promise<void> {
  const returned = new URLSearchParams(location.search);
  const code = returned.get("code");
  if (!code && !returned.has("error")) return;
  const pending: Pending | null = JSON.parse(sessionStorage.getItem(PENDING) ?? "null");
  sessionStorage.removeItem(PENDING);
  replaceAddress(pending?.back ?? "");
  if (!pending || pending.state !== returned.get("state")) {
    throw new Error("This sign-in began in another tab or has been used. Start again.");
  }
  if (!code) throw new Error(returned.get("error_description") ?? String(returned.get("error")));
  const { token_endpoint, form } = pending;
  const body = new URLSearchParams({ ...form, grant_type: "authorization_code", code });
  const answer = await reach(token_endpoint, { method: "POST", body });
  if (!answer.ok) throw new Error("The sign-in service refused its code. Start again.");
  const { id_token, refresh_token } = await answer.json();
  session.begin(id_token, refresh_token && { token_endpoint, client_id: form.client_id, refresh_token });
}

export async function signOut(): Promise<void> {
  replaceAddress("");
  session.end("signed_out");
  const found = await issuer().catch(() => null);
  if (!found?.end_session_endpoint) return;
  // Cognito reads `logout_uri`; other issuers read the standard name.
  leaveFor(found.end_session_endpoint, {
    client_id: found.client_id,
    logout_uri: found.redirect_uri,
    post_logout_redirect_uri: found.redirect_uri,
  });
}
