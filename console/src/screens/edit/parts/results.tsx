import { Button } from "../../../ui/button";
import { SelectField } from "../../../ui/fields";
import { Padded, Panel } from "../../../ui/layout";
import type { Act } from "../../rules/content";
import { CheckAt, OwnProblems, RemoveAt, TextAt } from "../bound-fields";
import { Formula } from "../builder/formula";
import { useEditor } from "../state/editor";
import { NamedFormulas } from "./named-formulas";
import { SchemaFields } from "./schema-fields";

const ACTS = ["contract", "acts"];
const OCCASIONS = [
  ["passed", "A subject passes"],
  ["failed", "A subject fails"],
  ["decision", "A subject gets a decision"],
] as const;

function ActForm({ act, at }: { act: Act; at: number }) {
  const { set } = useEditor();
  const path = [...ACTS, at];
  const { outcome, decision, ...rest } = act;
  return (
    <div class="removable" role="group" aria-label={`Act ${at + 1}`}>
      <div class="stack">
        <div class="fields">
          <TextAt path={[...path, "name"]} label="Name" placeholder="pay" required />
          <SelectField
            label="Fires when"
            options={OCCASIONS}
            value={outcome ?? "decision"}
            onChange={(next) =>
              set(path, next === "decision" ? { ...rest, decision: "" } : { ...rest, outcome: next })
            }
          />
          {typeof decision === "string" && (
            <TextAt path={[...path, "decision"]} label="The decision" required />
          )}
        </div>
        <CheckAt path={[...path, "repeat"]}>Fire again in each run that has the subject</CheckAt>
        <OwnProblems path={path} />
      </div>
      <RemoveAt path={path} name={`act ${at + 1}`} />
    </div>
  );
}

function Acts() {
  const { content, set, reveal } = useEditor();
  const acts = content.contract?.acts ?? [];
  function add() {
    set([...ACTS, acts.length], { name: "", outcome: "passed" });
    reveal({ path: `contract.acts[${acts.length}].name` });
  }
  return (
    <Panel
      title="Acts"
      about="An act tells another system to do something, such as to pay. It fires once for a subject."
      actions={
        <Button onClick={add} icon="plus">
          Add act
        </Button>
      }
    >
      {acts.length > 0 && (
        <Padded>
          {acts.map((act, at) => (
            <ActForm key={at} act={act} at={at} />
          ))}
        </Padded>
      )}
    </Panel>
  );
}

export const ResultsPart = () => (
  <>
    <Panel title="Decisions" about="What each outcome is called in verdicts and events.">
      <Padded>
        <div class="fields">
          <TextAt path={["logic", "decisions", "passed"]} label="Passed" placeholder="approve" />
          <TextAt path={["logic", "decisions", "failed"]} label="Failed" placeholder="hold" />
          <TextAt path={["logic", "decisions", "indeterminate"]} label="Indeterminate" placeholder="hold" />
        </div>
        <Formula
          path={["logic", "decision"]}
          label="Or take the decision of a subject that passed from"
          as="value"
          hint="A table can choose among several decisions."
        />
      </Padded>
    </Panel>
    <NamedFormulas of="outputs" />
    <Acts />
    <Panel title="What the outputs must fit" about="A subject whose decision and outputs do not fit is held.">
      <Padded>
        <SchemaFields of="output_contract" noun="checked output" />
      </Padded>
    </Panel>
  </>
);
