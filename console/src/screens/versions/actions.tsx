// Going back to an earlier version, and giving the draft up. Each first shows what it would change.

import { refresh } from "../../address";
import { api, isRefusal } from "../../api/client";
import { ask } from "../../ui/dialogs";
import { plainly } from "../../ui/plainly";
import { toast } from "../../ui/toast";
import type { App } from "../app/app";
import { Changes } from "../publish/changes";
import { loadVersion } from "./version";

/** Asks the server, since another version may have become active after the page loaded. */
async function loadActive(app: App) {
  const { version } = await api.get("/v1/apps/{app_id}", { app_id: app.id });
  return version ? loadVersion(app, version) : undefined;
}

export async function activate(app: App, version: number, verb: string): Promise<void> {
  const [wanted, active = wanted] = await Promise.all([loadVersion(app, version), loadActive(app)]);
  ask({
    title: `${verb} version ${version}?`,
    verb: "Make it active",
    body: (
      <>
        <p>
          It replaces version {active.version} for every new run, without passing the gate. Past decisions
          stay as they are.
        </p>
        <Changes before={active.content} after={wanted.content} />
      </>
    ),
    async act() {
      const done = await api.post("/v1/apps/{app_id}/versions/{version}/activate", {
        app_id: app.id,
        version,
      });
      // The last warning tells a program how to discard the draft.
      const warnings = done.draft_version
        ? [...done.warnings.slice(0, -1), `Draft ${done.draft_version} is still there, and dry runs use it.`]
        : done.warnings;
      toast(
        [`Version ${version} is active.`, ...warnings.map(plainly)].join(" "),
        warnings.length ? "unsure" : "good",
      );
      refresh();
    },
  });
}

export async function discard(app: App, version: number): Promise<void> {
  const [draft, active] = await Promise.all([loadVersion(app, version), loadActive(app)]);
  ask({
    title: `Discard draft ${version}?`,
    verb: "Discard the draft",
    kind: "danger",
    body: (
      <>
        <p>These changes are lost for good.</p>
        <Changes before={active?.content} after={draft.content} />
      </>
    ),
    async act() {
      try {
        const headers = { "if-match": `"${draft.content_hash}"` };
        await api.delete("/v1/apps/{app_id}/draft", { app_id: app.id }, { headers });
        toast(`Draft ${version} is discarded.`);
      } catch (error) {
        if (!isRefusal(error, "draft_changed")) throw error;
        toast("Someone else saved the draft meanwhile, so it was not discarded.", "bad");
      }
      refresh();
    },
  });
}
