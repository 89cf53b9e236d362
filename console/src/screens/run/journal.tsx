import { type Answer, api } from "../../api/client";
import { asText, isObject, pretty } from "../../api/json";
import { Hash, Moment, words } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { Paged, usePage } from "../../ui/paging";
import type { Run } from "./run";

type Entry = Answer<"get", "/v1/runs/{run_id}/events">["events"][number];

const EVENTS: Record<string, string> = {
  "run.accepted": "The run was started",
  "episode.frozen": "Its data was read and frozen",
  "task.offered": "It was offered to an outside decider",
  "task.claimed": "An outside decider took it",
  "task.released": "The decider gave it back",
  "task.submitted": "The decider answered",
  "task.failed": "The decider gave up",
  "task.timed_out": "No decider answered in time",
  "run.completed": "It was decided",
  "run.failed": "It broke off",
  "run.cancelled": "It was cancelled",
  "run.pruned": "Its data and verdicts were removed",
  "acts.dropped": "Acts were dropped, since the app was deleted",
};

function titleOf({ type, data: { subject_key, values } }: Entry): string {
  if (type !== "review.resolved") return EVENTS[type] ?? words(type.replace(".", " "));
  const outcome = isObject(values) && values.outcome;
  return `A person ${outcome ? asText(outcome) : "answered a review of"} ${subject_key ?? "its subject"}`;
}

export function JournalTab({ run }: { run: Run }) {
  const page = usePage(
    async ({ cursor, limit }, signal) => {
      const { events, next } = await api.get(
        "/v1/runs/{run_id}/events",
        { run_id: run.id, cursor, limit },
        { signal },
      );
      return { items: events, next };
    },
    [run.id, run.status],
    { size: 50 },
  );
  return (
    <Panel
      title="Journal"
      about="Each entry holds the hash of the one before it, so none can be changed unnoticed."
    >
      <Paged of={page}>
        {(entries) => (
          <ol class="journal">
            {entries.map((entry) => (
              <li key={entry.seq}>
                <span class="seq">{entry.seq}</span>
                <div>
                  <div class="spread">
                    <strong>{titleOf(entry)}</strong>
                    <span class="muted">
                      <Moment at={entry.at} />
                    </span>
                  </div>
                  <p class="muted">
                    {entry.actor.label} · <Hash text={entry.hash} />
                  </p>
                  <details>
                    <summary>The entry as it is stored</summary>
                    <pre>{pretty(entry)}</pre>
                  </details>
                </div>
              </li>
            ))}
          </ol>
        )}
      </Paged>
    </Panel>
  );
}
