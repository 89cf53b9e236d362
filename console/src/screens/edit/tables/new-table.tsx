import { Ask } from "../../../ui/dialogs";
import { Field, TextField } from "../../../ui/fields";
import { textOf } from "../../../ui/form";
import type { Content, DecisionTable } from "../../rules/content";
import { builtValue } from "../builder/formula";
import { type Scope, termCalled, UNCHOSEN } from "../builder/offers";
import { importModel, SheetOptions } from "../model-import";
import { NameField, namesInUse, newName } from "../names";
import { useEditor } from "../state/editor";
import { blankRow, cellMaker } from "./cells";

function emptyTable(name: string, scope: Scope) {
  const table = { inputs: [{ name: "Test", value: "" }], outputs: ["result"], rows: [] };
  return {
    ...table,
    inputs: [{ name: "Test", value: builtValue(UNCHOSEN) }],
    rows: [blankRow(table, cellMaker(name, table, scope))],
  };
}

/** Each column tests the field that is called like it. Where there is none, the user is asked to choose. */
async function importedTable(file: Blob, values: FormData, scope: Scope) {
  const { manifest } = await importModel(file, file instanceof File ? file.name : "pasted.csv", values);
  const [table, another] = Object.values((manifest as Content).logic?.tables ?? {}) as DecisionTable[];
  if (!table || another)
    throw new Error("The file should hold one table. Name its sheet, or paste the cells.");
  return {
    ...table,
    inputs: table.inputs.map((input) => ({ ...input, value: builtValue(termCalled(input.name, scope)) })),
  };
}

export function NewTable({ onClose, onAdded }: { onClose: () => void; onAdded: (name: string) => void }) {
  const { content, set, vocabulary } = useEditor();
  const scope = { ...vocabulary, lines: [] };

  async function add(values: FormData) {
    const name = newName(textOf(values, "name"), namesInUse(content));
    const [file, pasted] = [values.get("file") as File, String(values.get("cells"))];
    const given = file.size ? file : pasted.trim() ? new Blob([pasted]) : undefined;
    set(
      ["logic", "tables", name],
      given ? await importedTable(given, values, scope) : emptyTable(name, scope),
    );
    onAdded(name);
  }

  return (
    <Ask title="New decision table" verb="Add" act={add} onClose={onClose} wide>
      <NameField />
      <TextField
        label="Paste its cells"
        name="cells"
        class="code tall pasted"
        multiline
        hint="Copy them with their headings from your spreadsheet. Leave this blank to start with an empty table."
      />
      <Field label="Or choose a file">
        {(attributes) => <input type="file" name="file" accept=".csv,.xlsx,.tsv,.txt" {...attributes} />}
      </Field>
      <SheetOptions />
    </Ask>
  );
}
