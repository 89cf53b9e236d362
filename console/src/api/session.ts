// Who is signed in. `may` decides only what is offered: the API decides what is allowed.

import { jwsPart } from "./bytes";
import type { Schema } from "./types";

export const ROLES = { viewer: "Viewer", member: "Member", senior_member: "Senior Member", owner: "Owner" };
export type Role = keyof typeof ROLES;

const NEEDS = {
  read: "viewer",
  run: "member",
  operate: "senior_member",
  configure: "owner",
  owner: "owner",
} as const;
export type Tier = keyof typeof NEEDS;

/** Where and how to get the next token, if the issuer gave a way. */
export interface Renewal {
  token_endpoint: string;
  client_id: string;
  refresh_token: string;
}

export type Ending = "expired" | "signed_out";

export const TOKEN = "decisis.session";
export const RENEWAL = "decisis.renewal";
const WORKSPACE = "decisis.workspace";

const tabs = new BroadcastChannel(TOKEN);
const listeners = new Set<(ending: Ending) => void>();

export const session = {
  me: null as Schema<"Me"> | null,
  token: localStorage.getItem(TOKEN),
  chosen: localStorage.getItem(WORKSPACE),

  choose(workspaceId: string): void {
    this.chosen = workspaceId;
    localStorage.setItem(WORKSPACE, workspaceId);
  },

  begin(token: string, renewal: Renewal | null = null): void {
    this.token = token;
    localStorage.setItem(TOKEN, token);
    localStorage.setItem(RENEWAL, JSON.stringify(renewal));
  },

  /** Signing out ends it in every tab of this browser. */
  end(ending: Ending): void {
    localStorage.removeItem(TOKEN);
    localStorage.removeItem(RENEWAL);
    if (ending === "signed_out") tabs.postMessage(ending);
    endHere(ending);
  },
};

/** Unsaved work outlives an expired session, but is not left for the next person. */
function endHere(ending: Ending): void {
  session.me = session.token = null;
  if (ending === "signed_out") sessionStorage.clear();
  for (const listener of listeners) listener(ending);
}

tabs.onmessage = () => endHere("signed_out");

/** A renewal keeps the token's subject, so another subject is another person. */
function subjectOf(token: string): string | undefined {
  const [, claims] = token.split(".");
  return claims ? jwsPart<{ sub?: string }>(claims).sub : token;
}

addEventListener("storage", ({ key, newValue }) => {
  if (key === TOKEN && newValue && session.token && subjectOf(newValue) !== subjectOf(session.token))
    location.reload();
});

export function onSessionEnd(listener: (ending: Ending) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function may(tier: Tier): boolean {
  const ladder = Object.keys(ROLES);
  return ladder.indexOf(session.me?.role ?? "") >= ladder.indexOf(NEEDS[tier]);
}

export const roleFor = (tier: Tier): string => ROLES[NEEDS[tier]];
