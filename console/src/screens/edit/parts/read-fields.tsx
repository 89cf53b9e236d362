import { api } from "../../../api/client";
import { Button } from "../../../ui/button";
import { ask } from "../../../ui/dialogs";
import { SelectField, TextField } from "../../../ui/fields";
import { textOf } from "../../../ui/form";
import { plural } from "../../../ui/format";
import { Padded } from "../../../ui/layout";
import { Table } from "../../../ui/table";
import { toast } from "../../../ui/toast";
import { type FieldSpec, type FieldType, fieldsOf, type Read } from "../../rules/content";
import { FIELD_TYPES, optionsOf } from "../../rules/wording";
import { Messages, Place, RemoveAt, useBound } from "../bound-fields";
import {
  type ColumnProfile,
  compact,
  PersonalChoice,
  proposedSpec,
  Samples,
  Suggesting,
  TypeControls,
} from "../field-spec";
import { plainWords, unused } from "../names";
import { Rename } from "../rename";
import type { Path } from "../state/draft";
import { useEditor } from "../state/editor";

export const isDataset = (kind: string) => kind === "reference_table" || kind === "data_product";

export const declared = (columns: ColumnProfile[]) =>
  Object.fromEntries(columns.map((column) => [column.name, compact(proposedSpec(column))]));

const isSameColumn = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

function FieldName({ path, name }: { path: Path; name: string }) {
  return (
    <>
      <code>{name}</code>
      <Messages of={useBound(path).problems} />
    </>
  );
}

export function ReadFields({ read, path }: { read: Read; path: Path }) {
  const { set, checks } = useEditor();
  const fields = fieldsOf(read);
  const names = fields.map(([name]) => name);
  const sampled = checks.profiles[read.name]?.columns;
  const at = (name: string) => [...path, "fields", name];
  const controls = ([name, spec]: [string, FieldSpec]) => ({
    name,
    spec,
    onChange: (next: FieldSpec) => set(at(name), compact(next)),
  });

  async function declareTheRest() {
    const { kind, ref } = read;
    const columns = isDataset(kind)
      ? (await api.post("/v1/files/profile", {}, { kind, ref })).columns
      : (sampled ?? []);
    const rest = columns.filter(
      ({ column }) => !fields.some(([name, spec]) => isSameColumn(spec.column ?? name, column)),
    );
    // Rules that named a column before it was declared go on naming it so.
    const named = rest.map((each) => ({
      ...each,
      name: read.fields ? unused(each.name, names) : each.column,
    }));
    if (rest.length) set([...path, "fields"], { ...read.fields, ...declared(named) });
    toast(
      rest.length
        ? `Added ${plural(rest.length, "field")}. Check the types.`
        : "Every column has a field already.",
    );
  }

  const addOne = () =>
    ask({
      title: "New field",
      verb: "Add",
      body: (
        <>
          <TextField label="Column" name="column" required hint="Its heading in the file" />
          <SelectField label="Type" name="type" options={optionsOf(FIELD_TYPES)} />
        </>
      ),
      act: (values) => {
        const column = textOf(values, "column");
        const name = unused(
          plainWords(column)
            .join("_")
            .replace(/^(?=\d|$)/, "column_"),
          names,
        );
        set(
          at(name),
          compact({
            type: textOf(values, "type") as FieldType,
            column: column === name ? undefined : column,
          }),
        );
      },
    });

  return (
    <>
      {fields.length > 0 && (
        <Table
          label={`Fields of ${read.name}`}
          rows={fields}
          rowKey={([name]) => name}
          columns={[
            { heading: "Field", cell: ([name]) => <FieldName path={at(name)} name={name} /> },
            {
              heading: "Column",
              cell: ([name, spec]) => (
                <Place path={at(name)}>
                  <div class="field-column">
                    <Suggesting
                      label={`Column of ${name}`}
                      placeholder={name}
                      text={spec.column}
                      suggestions={sampled?.map(({ column }) => column)}
                      onText={(column) => set(at(name), compact({ ...spec, column }))}
                    />
                  </div>
                </Place>
              ),
            },
            { heading: "Type", cell: (field) => <TypeControls {...controls(field)} /> },
            { heading: "Personal", cell: (field) => <PersonalChoice {...controls(field)} /> },
            sampled && {
              heading: "In the sample",
              cell: ([name, spec]) => (
                <Samples of={sampled.find(({ column }) => isSameColumn(spec.column ?? name, column))} />
              ),
            },
            {
              heading: "Actions",
              kind: "actions",
              cell: ([name]) => (
                <>
                  <Rename kind="field" read={read.name} name={name} />
                  <RemoveAt path={at(name)} name={`field ${name}`} />
                </>
              ),
            },
          ]}
        />
      )}
      <Padded>
        {!fields.length && (
          <p class="muted">No field is declared, so types are guessed anew from each file.</p>
        )}
        <div class="row">
          <Button onClick={addOne} icon="plus">
            Add field
          </Button>
          {(sampled || isDataset(read.kind)) && <Button onClick={declareTheRest}>Add all its columns</Button>}
        </div>
      </Padded>
    </>
  );
}
