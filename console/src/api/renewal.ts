// A new ID token for one that has expired, from the issuer's refresh token.

import { RENEWAL, type Renewal, session, TOKEN } from "./session";

/** Whether there is now another token than `refused`. Rejects if the issuer cannot be asked. */
export async function renew(refused: string): Promise<boolean> {
  // An issuer may take a refresh token only once, so requests and tabs take turns.
  return await navigator.locks.request(RENEWAL, async () => {
    const stored = localStorage.getItem(TOKEN);
    if (stored && stored !== refused) {
      session.token = stored;
      return true;
    }
    const renewal: Renewal | null = JSON.parse(localStorage.getItem(RENEWAL) ?? "null");
    if (!renewal) return false;
    const { token_endpoint, ...form } = renewal;
    const body = new URLSearchParams({ grant_type: "refresh_token", ...form });
    const answer = await fetch(token_endpoint, { method: "POST", body }).catch(() => null);
    if (!answer || answer.status === 429 || answer.status >= 500) {
      throw new Error("The sign-in service could not renew your session. Try again.");
    }
    const { id_token, refresh_token = form.refresh_token } = answer.ok ? await answer.json() : {};
    // The person may have signed out while the issuer was answering.
    if (!id_token || !session.token) return false;
    session.begin(id_token, { ...renewal, refresh_token });
    return true;
  });
}
