// What follows from the flips: acts, work for people, and each rule's counts.

import type { Schema } from "../../api/client";
import { shareOf } from "../../api/decimal";
import { Mark } from "../../ui/badges";
import { count } from "../../ui/format";
import { Figures, OutcomeBar, Panel } from "../../ui/layout";
import type { Result } from "./backtest";
import { Becomes } from "./moves";

type Counts = Schema<"CardCounts">;

const change = ({ from = 0, to = 0 }: Schema<"MovedCount">) =>
  from === to ? count(to) : <Becomes from={<span class="muted">{count(from)}</span>} to={count(to)} />;

export function Consequences({ result: { acts, reviews, agreement } }: { result: Result }) {
  const settled = agreement.agreed + agreement.disagreed;
  return (
    <Figures
      pairs={[
        ...Object.entries(acts).map(([name, fired]) => [`“${name}” fires for`, change(fired)] as const),
        ["Wait for a person", change(reviews)],
        settled > 0 && [
          `Agrees with people, in ${count(settled)} reviews`,
          shareOf(agreement.agreed, settled),
        ],
      ]}
    />
  );
}

const filled = (counts: Counts | null) => ({ passed: 0, failed: 0, indeterminate: 0, ...counts });

function judged(counts: Counts | null): number {
  const { passed, failed, indeterminate } = filled(counts);
  return passed + failed + indeterminate;
}

function Side({ label, counts, all }: { label: string; counts: Counts | null; all: number }) {
  const { passed, failed, indeterminate } = filled(counts);
  return (
    <div class="rule-side">
      <span class="muted">{label}</span>
      {counts ? (
        <OutcomeBar {...{ passed, failed, indeterminate, all }} />
      ) : (
        <span class="muted">Not in force</span>
      )}
      <span class="counted">
        <Mark state="passed" />
        {count(passed)}
      </span>
      <span class="counted">
        <Mark state="failed" />
        {count(failed)}
      </span>
    </div>
  );
}

function inWords({ from, to }: Schema<"MovedCard">): string {
  const by = (outcome: "failed" | "indeterminate", verb: string) => {
    const more = filled(to)[outcome] - filled(from)[outcome];
    return more ? [`${verb} ${count(Math.abs(more))} ${more > 0 ? "more" : "fewer"}`] : [];
  };
  return [...by("failed", "Fails"), ...by("indeterminate", "Cannot tell for")].join(" · ") || "Fails as many";
}

export function MovedRules({ rules }: { rules: Result["rules"] }) {
  const moved = rules.filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to));
  const all = Math.max(...moved.flatMap(({ from, to }) => [judged(from), judged(to)]));
  return moved.length ? (
    <Panel title="Cards that moved">
      <ul class="moved-rules">
        {moved.map((rule) => (
          <li key={rule.rule_id}>
            <div>
              <p class="sentence">{rule.name || rule.rule_id}</p>
              <p class="hint">{inWords(rule)}</p>
            </div>
            <div>
              <Side label="Before" counts={rule.from} all={all} />
              <Side label="After" counts={rule.to} all={all} />
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  ) : null;
}
