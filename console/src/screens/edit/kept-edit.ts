// An unsaved edit outlives a change of page and a reload, and the browser asks before its tab is closed.

import type { Json } from "../../api/json";
import { onSessionEnd, session } from "../../api/session";
import { kept } from "../../ui/kept";

export interface Edit {
  /** The hash of the content that it began from. */
  base: string | null;
  draft: Json;
}

const KEY = "edit.";
const CHANGED = "decisis:edited";

/** Also those that are too large for the browser's storage. */
const edits = new Map<string, Edit | undefined>();
const named = (appId: string) => `${appId}@${session.me?.id}`;

export function unsavedEdit(appId: string): Edit | undefined {
  if (!edits.has(named(appId))) edits.set(named(appId), kept.read<Edit>(KEY + appId));
  return edits.get(named(appId));
}

export function keepEdit(appId: string, edit: Edit | undefined): void {
  edits.set(named(appId), edit);
  kept.write(KEY + appId, edit);
  dispatchEvent(new Event(CHANGED));
}

export function onEdit(listener: () => void): () => void {
  addEventListener(CHANGED, listener);
  return () => removeEventListener(CHANGED, listener);
}

onSessionEnd((ending) => ending === "signed_out" && edits.clear());

addEventListener("beforeunload", (event) => {
  const isStored = Object.keys(sessionStorage).some((key) => key.startsWith(`decisis.${KEY}`));
  if (session.token && (isStored || [...edits.values()].some(Boolean))) event.preventDefault();
});
