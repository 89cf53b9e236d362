// An invitation's link. Its token waits in this tab while the person signs in.

import { api, isRefusal } from "../api/client";
import { session } from "../api/session";

const WAITING = "decisis.invitation";

export const keepInvitation = (token: string): void => sessionStorage.setItem(WAITING, token);

export async function acceptInvitation(): Promise<void> {
  const token = sessionStorage.getItem(WAITING);
  if (!token) return;
  try {
    session.choose((await api.post("/v1/invitations/accept", {}, { token })).id);
    sessionStorage.removeItem(WAITING);
  } catch (error) {
    if (isRefusal(error, 404) || isRefusal(error, 409)) sessionStorage.removeItem(WAITING);
    throw error;
  }
}
