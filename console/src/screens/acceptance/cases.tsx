// How a case and a mismatch are named and shown.

import { useState } from "preact/hooks";
import { api, type Schema } from "../../api/client";
import { asText } from "../../api/json";
import { Badge } from "../../ui/badges";
import { count, shortId, Value } from "../../ui/format";
import { Table } from "../../ui/table";
import { OUTCOMES } from "../verdict/wording";

export type Case = Schema<"Case">;
export type Mismatch = Schema<"Mismatch">;

const MOST_SHOWN = 10;

type Named = Pick<Case, "name" | "subject_key" | "run_id">;

export const nameOf = ({ name, subject_key, run_id }: Named): string =>
  name ?? subject_key ?? (run_id ? `Run ${shortId(run_id)}` : "Any run");

/** Equal for a case and its mismatch. */
export const identityOf = ({ name, subject_key, run_id }: Named): string =>
  JSON.stringify([name ?? null, subject_key ?? null, run_id ?? null]);

/** Changes only what it names, so that nobody's change undoes another's. */
export const amend = (app_id: string, change: Schema<"Amendment">) =>
  api.patch("/v1/apps/{app_id}/acceptance", { app_id }, change);

interface ResultProps {
  /** Outcomes or decisions. */
  results: (string | null | undefined)[];
  auto?: boolean | null;
  outputs?: Record<string, unknown> | null;
}

const Result = ({ results, auto, outputs }: ResultProps) => (
  <span class="row">
    {results.map(
      (each) =>
        each && (OUTCOMES.some((outcome) => outcome === each) ? <Badge key={each} state={each} /> : each),
    )}
    {typeof auto === "boolean" && <span class="muted">{auto ? "with no person" : "not automatic"}</span>}
    {Object.entries(outputs ?? {}).map(([name, value]) => (
      <span key={name} class="muted">
        {name} = {asText(value)}
      </span>
    ))}
  </span>
);

export const Expected = ({ of }: { of: Case }) => (
  <Result
    results={[of.expected_outcome, of.expected_decision]}
    auto={of.expected_auto}
    outputs={of.expected_outputs}
  />
);

export const Decided = ({ of }: { of: Mismatch }) => (
  <Result results={[of.actual]} auto={of.actual_auto} outputs={of.actual_outputs} />
);

export function MismatchTable({ mismatches }: { mismatches: Mismatch[] }) {
  const [all, setAll] = useState(false);
  return (
    <>
      <Table
        label="Broken cases"
        rows={all ? mismatches : mismatches.slice(0, MOST_SHOWN)}
        columns={[
          { heading: "Case", cell: nameOf },
          {
            heading: "Expected",
            cell: (each) => (
              <Result results={[each.expected]} auto={each.expected_auto} outputs={each.expected_outputs} />
            ),
          },
          { heading: "Decided", cell: (each) => <Decided of={each} /> },
          { heading: "Note", cell: (each) => <Value of={each.note} /> },
        ]}
      />
      {!all && mismatches.length > MOST_SHOWN && (
        <div class="padded">
          <button type="button" class="link" onClick={() => setAll(true)}>
            Show all {count(mismatches.length)}
          </button>
        </div>
      )}
    </>
  );
}
