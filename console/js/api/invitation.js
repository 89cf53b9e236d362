// An invitation's link. Its token waits in this tab while the person signs in.

import { replaceAddress } from "../address.js";
import { post } from "./client.js";
import { session } from "./session.js";

const WAITING = "decisis.invitation";

/** Whether the address held one. */
export function takeInvitationLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("invitation");
  if (!token) return false;
  sessionStorage.setItem(WAITING, token);
  replaceAddress("#/apps");
  return true;
}

export async function acceptInvitation() {
  const token = sessionStorage.getItem(WAITING);
  if (!token) return;
  try {
    session.workspace = (await post("/v1/invitations/accept", { token })).id;
    sessionStorage.removeItem(WAITING);
  } catch (error) {
    if ([404, 409].includes(error.status)) sessionStorage.removeItem(WAITING);
    throw error;
  }
}
