import { path } from "../../address";
import { api } from "../../api/client";
import { Moment, shortId } from "../../ui/format";
import { Loaded, useLoad } from "../../ui/load";
import { ContentView } from "../rules/content-view";
import { Proof } from "../run/proof";
import { loadRules, starterOf } from "../run/run";
import { Pruned, Story } from "../verdict/story";

/** How one run decided the subject, by which rules, and the proof of it. */
export function InRun({ runId, subjectKey }: { runId: string; subjectKey: string }) {
  const load = useLoad(
    (signal) =>
      Promise.all([api.get("/v1/runs/{run_id}", { run_id: runId }, { signal }), loadRules(runId, signal)]),
    [runId],
  );
  return (
    <Loaded of={load}>
      {([run, rules]) => (
        <>
          <div class="run-heading">
            <h2>
              In the run of <a href={path`#/runs/${run.id}`}>{run.file_name ?? shortId(run.id)}</a>
            </h2>
            <p class="muted">
              <Moment at={run.created_at} /> · Started by {starterOf(run)} · Version {run.version}, published
              by {rules.published_by}
            </p>
          </div>
          {run.pruned_at ? (
            <Pruned />
          ) : (
            <Story runId={run.id} subjectKey={subjectKey} sentences={rules.sentences} />
          )}
          <details>
            <summary>All rules of version {run.version}</summary>
            <div class="stack">
              <ContentView content={rules.content} />
            </div>
          </details>
          {!run.pruned_at && <Proof runId={run.id} />}
        </>
      )}
    </Loaded>
  );
}
