import type { ComponentChildren } from "preact";
import { api, type Schema } from "../../api/client";
import { Loaded, useLoad } from "../../ui/load";
import { Notice } from "../../ui/states";
import { Signatures } from "./aftermath";
import { SubjectRows } from "./rows";
import { type Sentences, VerdictView } from "./verdict-view";

interface StoryProps {
  runId: string;
  /** Left out for a single decision. */
  subjectKey?: string;
  sentences: Sentences;
  /** Stands above the rows. */
  children?: (story: Schema<"SubjectInRun">) => ComponentChildren;
}

export const Pruned = () => (
  <Notice tone="plain">
    <strong>This run was pruned.</strong> Its rows, verdicts and notes were removed, under the app's retention
    or for an erasure. Its counts, its sealed record and its subjects' standing decisions remain.
  </Notice>
);

/** One subject in one run. */
export function Story({ runId, subjectKey, sentences, children }: StoryProps) {
  const load = useLoad(
    (signal) => api.get("/v1/runs/{run_id}/subject", { run_id: runId, subject_key: subjectKey }, { signal }),
    [runId, subjectKey],
  );
  return (
    <Loaded of={load}>
      {(story) => (
        <>
          <VerdictView verdict={story.verdict} sentences={sentences} />
          <Signatures answers={story.answers} />
          {children?.(story)}
          <SubjectRows runId={runId} subjectKey={subjectKey} />
        </>
      )}
    </Loaded>
  );
}
