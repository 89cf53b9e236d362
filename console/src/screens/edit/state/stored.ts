import { api } from "../../../api/client";
import type { Json } from "../../../api/json";
import type { App } from "../../app/app";
import { USUAL_GATE } from "../usual-gate";

export interface Stored {
  hash: string | null;
  content: Json;
}

/** Just after a save, the page's own `app` still names the version that was edited. */
export async function loadStored({ id, mode }: App, signal?: AbortSignal): Promise<Stored> {
  const { draft, active } = await api.get("/v1/apps/{app_id}/logic", { app_id: id }, { signal });
  const working = draft ?? active;
  if (!working) return { hash: null, content: { mode, gate: USUAL_GATE } };
  const place = { app_id: id, version: working.version };
  const { content, content_hash } = await api.get("/v1/apps/{app_id}/versions/{version}", place, { signal });
  return { hash: content_hash, content: content as Json };
}
