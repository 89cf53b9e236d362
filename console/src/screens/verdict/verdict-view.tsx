// One verdict, with why each card came out as it did.

import type { Schema } from "../../api/client";
import { asText } from "../../api/json";
import { Badge } from "../../ui/badges";
import { count, percent, plural, Value } from "../../ui/format";
import { Facts, Padded, Panel } from "../../ui/layout";
import { Notice } from "../../ui/states";
import { Explanation } from "./explanation";
import { blockInWords, placeInWords, reasonInWords, withoutMidnight } from "./wording";
import "./verdict.css";

export type Sentences = ReadonlyMap<string, string | undefined>;
type Verdict = Schema<"Verdict">;
type Rule = Schema<"RuleVerdict"> & { sentence?: string };
type Grounds = Pick<Rule, "reason" | "explanation" | "evidence" | "evidence_omitted">;

const WEIGHTIEST_FIRST = ["failed", "indeterminate", "passed", "not_applicable"];
const MOST_SHOWN_AT_ONCE = 6;

export function Cell({ of, erased }: { of: unknown; erased?: boolean }) {
  if (of === null || of === "") return <span class="muted">{erased ? "blank or erased" : "blank"}</span>;
  return <Value of={of} />;
}

function Why({ grounds, open }: { grounds: Grounds; open: boolean }) {
  const { reason, explanation, evidence, evidence_omitted: omitted = 0 } = grounds;
  return (
    <>
      {reason && <p>{reasonInWords(reason)}</p>}
      {explanation && (
        <p class="explanation">
          <Explanation text={explanation} />
        </p>
      )}
      {evidence.length > 0 && (
        <details open={open && evidence.length <= MOST_SHOWN_AT_ONCE}>
          <summary>Evidence: {plural(evidence.length + omitted, "value")}</summary>
          <dl class="evidence">
            {evidence.map((item) => (
              <div key={item.locator}>
                <dt title={item.locator}>{placeInWords(item)}</dt>
                <dd>
                  <Cell
                    of={typeof item.value === "string" ? withoutMidnight(item.value) : item.value}
                    erased={reason === "erased"}
                  />
                </dd>
              </div>
            ))}
          </dl>
          {omitted > 0 && (
            <p class="hint">It read {count(omitted)} more. The subject's rows are shown in full.</p>
          )}
        </details>
      )}
    </>
  );
}

export function RuleList({ rules, sentences }: { rules: Rule[]; sentences?: Sentences }) {
  const weight = (rule: Rule) => WEIGHTIEST_FIRST.indexOf(rule.outcome);
  return (
    <ul class="cards">
      {rules
        .toSorted((a, b) => weight(a) - weight(b))
        .map((rule) => (
          <li key={rule.rule_id} class="card">
            <div class="spread">
              <p class="sentence" title={rule.rule_id}>
                {rule.sentence || sentences?.get(rule.rule_id) || rule.rule_id}
              </p>
              <Badge state={rule.outcome} />
            </div>
            <Why grounds={rule} open={rule.outcome !== "passed"} />
          </li>
        ))}
    </ul>
  );
}

export const TableList = ({ tables }: { tables: Schema<"TableVerdict">[] }) => (
  <ul class="cards">
    {tables.map((table) => (
      <li key={table.table} class="card">
        <p class="sentence">
          {table.table}: {table.rows.length ? `row ${table.rows.join(", ")}` : "no row"}
        </p>
        <Why grounds={table} open={Boolean(table.reason)} />
      </li>
    ))}
  </ul>
);

export type Findings = Omit<Verdict, "subject_key" | "rules">;

export const VerdictFacts = ({ verdict }: { verdict: Findings }) => (
  <>
    <div class="across">
      <Facts
        pairs={[
          ["Outcome", <Badge key="outcome" state={verdict.outcome} />],
          ["Decision", verdict.decision],
          ["Automatic", verdict.auto ? "Yes" : "No"],
          asText(verdict.confidence) !== "1" && ["Confidence", percent(verdict.confidence)],
          verdict.reason_codes.length > 0 && ["Codes", verdict.reason_codes.join(", ")],
          ...Object.entries(verdict.outputs).map(
            ([name, value]) => [name, <Value key={name} of={value} />] as const,
          ),
        ]}
      />
    </div>
    {verdict.decision_explanation && (
      <p class="explanation">
        <Explanation text={verdict.decision_explanation} />
      </p>
    )}
    {verdict.blocked_by.length > 0 && (
      <Notice tone="unsure">
        <strong>Held for a person. </strong>
        {verdict.blocked_by.map(blockInWords).join(" ")}
      </Notice>
    )}
  </>
);

function LaterDecision({ resolution }: { resolution: Schema<"Resolution"> }) {
  const changed = Object.entries(resolution.set_outputs ?? {});
  return (
    <Notice tone="busy">
      <strong>
        {resolution.decided_by.label} later {resolution.outcome} it: {resolution.decision}.
      </strong>
      {changed.map(([name, value]) => ` ${name} was set to ${asText(value)}.`)} Below is what the rules found.
    </Notice>
  );
}

export const VerdictView = ({ verdict, sentences }: { verdict: Verdict; sentences?: Sentences }) => (
  <>
    {verdict.resolution && <LaterDecision resolution={verdict.resolution} />}
    <Panel>
      <Padded>
        <VerdictFacts verdict={verdict} />
      </Padded>
      {verdict.rules.length > 0 && <RuleList rules={verdict.rules} sentences={sentences} />}
    </Panel>
    {verdict.tables && (
      <Panel title="Tables">
        <TableList tables={verdict.tables} />
      </Panel>
    )}
  </>
);
