import { hrefWith } from "../../address";
import type { Schema } from "../../api/client";
import { Badge, Tag } from "../../ui/badges";
import { Moment, shortId } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { Table } from "../../ui/table";

export type Standing = Schema<"StandingView">;

export interface Step extends Standing {
  /** The acts that fired for the first time. */
  fired: string[];
}

/** Both are newest first. */
export const stepsOf = (history: Standing[]): Step[] =>
  history.map((standing, at) => ({
    ...standing,
    fired: standing.acted?.filter((act) => !history[at + 1]?.acted?.includes(act)) ?? [],
  }));

export const deciderOf = ({ decided_by, version }: Standing): string =>
  decided_by.type === "rules" ? `The rules of version ${version}` : decided_by.label;

export const History = ({ steps, shownRun }: { steps: Step[]; shownRun: string }) => (
  <Panel title="History" class="subject-history">
    <Table
      label="Decisions"
      rows={steps}
      columns={[
        { heading: "When", cell: (step) => <Moment at={step.updated_at} />, kind: "tight" },
        { heading: "Outcome", cell: (step) => <Badge state={step.outcome} /> },
        { heading: "Decision", cell: (step) => step.decision + (step.review_id ? ", sent to review" : "") },
        { heading: "By", cell: deciderOf },
        { heading: "Fired", cell: (step) => step.fired.join(", ") },
        {
          heading: "Run",
          kind: "tight",
          cell: ({ run_id: run }) =>
            run === shownRun ? (
              <Tag>Shown below</Tag>
            ) : (
              <a href={hrefWith({ run })}>Show run {shortId(run)}</a>
            ),
        },
      ]}
    />
  </Panel>
);
