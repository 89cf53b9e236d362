import type { Schema } from "../../api/client";
import { count, percent } from "../../ui/format";
import { OutcomeBar } from "../../ui/layout";
import { Explanation } from "../verdict/explanation";
import { useEditor } from "./state/editor";

type Counted = Pick<Schema<"RuleCounts">, "passed" | "failed" | "indeterminate"> & {
  not_applicable?: number;
};

/** Counts of an earlier state of the draft are dimmed, and say so. */
export function Counts({ of }: { of: Counted }) {
  const { isCounted } = useEditor().checks;
  const { passed, failed, indeterminate, not_applicable = 0 } = of;
  const all = passed + failed + indeterminate;
  const others = [
    failed && `${count(failed)} ${failed === 1 ? "fails" : "fail"}`,
    indeterminate && `${count(indeterminate)} cannot be decided`,
    not_applicable && `does not apply to ${count(not_applicable)}`,
    !isCounted && "before your last change",
  ];
  return (
    <div class={isCounted ? "counts" : "counts outdated"}>
      <OutcomeBar {...{ passed, failed, indeterminate }} />
      <p>
        <strong>
          {count(passed)} of {count(all)} pass
        </strong>
        {all > 0 && ` (${percent(String(passed / all))})`}
        {others.map((text) => text && ` · ${text}`).filter(Boolean)}
      </p>
    </div>
  );
}

export function CardCounts({ id, withExamples }: { id: string; withExamples: boolean }) {
  const { preview, isCounted } = useEditor().checks;
  const counted = preview.data?.summary?.rules.find(({ rule_id }) => rule_id === id);
  const examples =
    withExamples && isCounted ? preview.data?.examples?.filter(({ rule_id }) => rule_id === id) : [];
  return counted ? (
    <div class="card-counts" role="group" aria-label="On the sample">
      <Counts of={counted} />
      {examples?.map(({ outcome, subject_key, explanation }) => (
        <p key={outcome} class="hint">
          For example, {subject_key ? `“${subject_key}”` : "one"}{" "}
          {outcome === "failed" ? "fails" : "cannot be decided"}: <Explanation text={explanation} />
        </p>
      ))}
    </div>
  ) : null;
}
