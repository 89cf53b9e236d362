import { useState } from "preact/hooks";
import { Button } from "../../../ui/button";
import { SelectField } from "../../../ui/fields";
import { Padded, Panel } from "../../../ui/layout";
import { fileReads } from "../../runs/input";
import { ChoicesAt, LinesAt, OwnProblems, sameOptions } from "../bound-fields";
import { Formula } from "../builder/formula";
import { useEditor } from "../state/editor";
import { NewRead } from "./new-read";
import { ReadForm, useColumnOptions } from "./reads";
import { SchemaFields } from "./schema-fields";
import { ToRows } from "./to-rows";

const SUBJECTS = ["logic", "subjects"];

function Subjects() {
  const { content, set } = useEditor();
  const reads = content.contract?.reads ?? [];
  const subjects = content.logic?.subjects;
  const columns = useColumnOptions(reads.find(({ name }) => name === subjects?.from));
  const names = [...new Set([...reads.map(({ name }) => name), ...(subjects ? [subjects.from] : [])])];
  const [isConverting, setConverting] = useState(false);
  return (
    <Panel
      title="What one decision is about"
      actions={
        !subjects &&
        !fileReads(content).length && (
          <Button onClick={() => setConverting(true)} icon="upload">
            Decide a file of rows
          </Button>
        )
      }
    >
      {isConverting && <ToRows onClose={() => setConverting(false)} />}
      <Padded>
        <div class="fields">
          <SelectField
            label="A run decides"
            options={[
              ["", "Its one input"],
              ...sameOptions(names).map(([name]) => [name, `Each subject in ${name}`] as const),
            ]}
            value={subjects?.from ?? ""}
            onChange={(from) => set(SUBJECTS, from ? { from, group_by: [] } : undefined)}
          />
        </div>
        <OwnProblems path={[...SUBJECTS, "from"]} />
        {subjects &&
          (columns.length ? (
            <ChoicesAt
              path={[...SUBJECTS, "group_by"]}
              label="Rows belong to one subject if they have the same"
              options={columns}
              stored={(chosen) => (chosen.length === 1 ? chosen[0] : chosen)}
            />
          ) : (
            <LinesAt
              path={[...SUBJECTS, "group_by"]}
              label="Rows belong to one subject if they have the same"
              required
            />
          ))}
        {(!subjects || content.logic?.key) && (
          <Formula
            path={["logic", "key"]}
            label="It is known by"
            as="value"
            hint="With a key, such as an invoice number, it can be looked up, and its acts fire once."
          />
        )}
      </Padded>
    </Panel>
  );
}

export function DataPart() {
  const { content } = useEditor();
  const [isAdding, setAdding] = useState(false);
  const input = (
    <Panel
      title="The input"
      about="Values that come with a run, apart from rows. A run whose input does not fit is refused."
    >
      <Padded>
        <SchemaFields of="input_contract" noun="input field" />
        <LinesAt
          path={["contract", "personal"]}
          label="Personal input fields"
          hint="One on each line, such as customer.email. They can be erased on request."
        />
      </Padded>
    </Panel>
  );
  return (
    <>
      <Subjects />
      {!content.logic?.subjects && input}
      {content.contract?.reads?.map((read, at) => (
        <ReadForm key={at} read={read} at={at} />
      ))}
      <div class="row">
        <Button onClick={() => setAdding(true)} icon="plus">
          Read more data
        </Button>
        <span class="muted">A price list, a list of suppliers, or another app's decisions</span>
      </div>
      {content.logic?.subjects && input}
      {isAdding && <NewRead onClose={() => setAdding(false)} />}
    </>
  );
}
