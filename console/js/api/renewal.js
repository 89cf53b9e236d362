// A new ID token for one that has expired, from the issuer's refresh token.

import { session } from "./session.js";

/** Whether there is now another token than `refused`. Rejects if the issuer cannot be asked. */
export const renew = (refused) =>
  // An issuer may take a refresh token only once, so requests and tabs take turns.
  navigator.locks.request("decisis.renewal", async () => {
    const stored = localStorage.getItem("decisis.session");
    if (stored && stored !== refused) {
      session.token = stored;
      return true;
    }
    const renewal = JSON.parse(localStorage.getItem("decisis.renewal"));
    if (!renewal) return false;
    const { token_endpoint, ...form } = renewal;
    const body = new URLSearchParams({ grant_type: "refresh_token", ...form });
    const answer = await fetch(token_endpoint, { method: "POST", body }).catch(() => null);
    if (!answer || answer.status === 429 || answer.status >= 500) {
      throw new Error("The sign-in service could not renew your session. Try again.");
    }
    const { id_token, refresh_token = form.refresh_token } = answer.ok ? await answer.json() : {};
    if (id_token) session.begin(id_token, { ...renewal, refresh_token });
    return Boolean(id_token);
  });
