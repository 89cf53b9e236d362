import { path } from "../../address";
import { type Answer, api, type Schema } from "../../api/client";
import { may } from "../../api/session";

export type Entry = Answer<"get", "/v1/apps/{app_id}">;

export type Logic = Schema<"LogicView"> & { label: string };

/** The catalog's entry, with what every tab needs. */
export interface App extends Entry {
  href: string;
  draft: Logic | null;
  active: Logic | null;
  /** The draft, or else the active version. */
  working: Logic | null;
  editable: boolean;
}

export async function loadApp(app_id: string, signal?: AbortSignal): Promise<App> {
  const [entry, logic] = await Promise.all([
    api.get("/v1/apps/{app_id}", { app_id }, { signal }),
    api.get("/v1/apps/{app_id}/logic", { app_id }, { signal }),
  ]);
  const draft = logic.draft && { ...logic.draft, label: `Draft ${logic.draft.version}` };
  const active = logic.active && { ...logic.active, label: `Version ${logic.active.version}` };
  const editable = may("configure") && entry.source !== "hosted";
  return { ...entry, href: path`#/apps/${entry.id}`, draft, active, working: draft ?? active, editable };
}
