// What every page that shows a run needs to know of it.

import { api, isRefusal, type Schema } from "../../api/client";
import { Tag } from "../../ui/badges";
import type { Content } from "../rules/content";
import type { Sentences } from "../verdict/verdict-view";

export type Run = Schema<"RunView">;

export const STATUSES: Record<Run["status"], string> = {
  queued: "Queued",
  running: "Running",
  awaiting_decision: "With an outside decider",
  completed: "Completed",
  failed: "Broke off",
  cancelled: "Cancelled",
};

export const isUnderWay = (run: Run): boolean => !run.completed_at;

export const rulesOf = (run: Run): string =>
  run.other_content ? `An earlier draft of version ${run.version}` : `Version ${run.version}`;

export const starterOf = ({ trigger, started_by }: Run): string =>
  trigger === "schedule" ? "The schedule" : trigger === "data_product" ? "New data" : started_by;

export const RunTags = ({ run }: { run: Run }) => (
  <>
    {run.dry_run && <Tag>Dry run</Tag>}
    {run.pruned_at && <Tag>Pruned</Tag>}
  </>
);

export async function loadRules(run_id: string, signal: AbortSignal) {
  const rules = await api.get("/v1/runs/{run_id}/content", { run_id }, { signal });
  const { logic }: Content = rules.content;
  const sentences: Sentences = new Map(logic?.cards?.map((card) => [card.id, card.sentence]));
  return { ...rules, sentences };
}

export type Rules = Awaited<ReturnType<typeof loadRules>>;

/** A deleted app's runs and subjects stay readable, so it may be gone. */
export const findApp = (app_id: string, signal: AbortSignal) =>
  api
    .get("/v1/apps/{app_id}", { app_id }, { signal })
    .catch((error) => (isRefusal(error, 404) ? null : Promise.reject(error)));
