import { api, type Schema } from "../../api/client";
import type { JsonObject } from "../../api/json";
import { upload } from "../../api/upload";
import { Button } from "../../ui/button";
import { Choice, Group, SelectField } from "../../ui/fields";
import { FileDrop } from "../../ui/file-drop";
import { plural } from "../../ui/format";
import { kept, useKept } from "../../ui/kept";
import { Padded, Panel } from "../../ui/layout";
import { Warnings } from "../../ui/states";
import { Table } from "../../ui/table";
import { messageOf, toast } from "../../ui/toast";
import {
  type ColumnProfile,
  compact,
  ENCODINGS,
  PersonalChoice,
  Samples,
  TypeControls,
} from "../edit/field-spec";
import { sampleKey } from "../edit/sample";
import { plainly } from "../edit/state/problems";
import type { FieldSpec } from "../rules/content";
import { Naming } from "./naming";

interface Proposal {
  name: string;
  upload_id: string;
  encoding: string;
  profile: Schema<"Profile">;
  /** By field. A column that can be read in several ways has none until the user has chosen. */
  specs: Record<string, FieldSpec | undefined>;
  unused: string[];
  keys: string[];
  keepsAll: boolean;
}

async function propose(name: string, upload_id: string, encoding = ""): Promise<Proposal> {
  const profile = await api.post("/v1/files/profile", { encoding }, { upload_id });
  if (!profile.rows) throw new Error(`${name} has no rows below its headings.`);
  // The code page that was assumed is offered as a choice, so that later runs need not warn of it.
  if (!encoding && profile.warnings.some((text) => text.includes("read as Windows-1252"))) {
    return propose(name, upload_id, "windows-1252");
  }
  const sure = profile.columns.filter(({ choices }) => !choices.length);
  const specs = Object.fromEntries(sure.map((column) => [column.name, column.field as FieldSpec]));
  return {
    name,
    upload_id,
    encoding,
    profile,
    specs,
    unused: [],
    keys: profile.key ? [profile.key] : [],
    keepsAll: true,
  };
}

function contentOf({ profile, specs, unused, keys, encoding, keepsAll }: Proposal): JsonObject {
  if (!keys.length) throw new Error("Choose the column that says what one decision is about.");
  const used = profile.columns.filter(({ name }) => !unused.includes(name));
  const fields = used.map(({ name, column }) => {
    const spec = specs[name];
    if (!spec) throw new Error(`Choose how the column ${column} is written.`);
    if (spec.personal && keys.includes(name)) {
      throw new Error(
        `${column} cannot be personal, since decisions are found by it. Choose another column for one of the two.`,
      );
    }
    return [name, compact(spec)];
  });
  const read = {
    name: "lines",
    kind: "input",
    ...(encoding && { encoding }),
    ...(!keepsAll && { keep: "declared" }),
    fields: Object.fromEntries(fields),
  };
  return {
    contract: { reads: [read] },
    logic: { subjects: { from: "lines", group_by: keys.length > 1 ? keys : (keys[0] ?? "") } },
  };
}

/** The dry run keeps the file as the app's sample. While the upload lasts, edits can be dry-run on it too. */
async function tryOut(app_id: string, { name, upload_id, keepsAll, specs }: Proposal): Promise<void> {
  const isDeletedOnceRead = !keepsAll || Object.values(specs).some((spec) => spec?.personal);
  if (!isDeletedOnceRead) kept.write(sampleKey(app_id), { name, upload_id });
  const run = await api.post(
    "/v1/apps/{app_id}/runs",
    { app_id },
    { upload_id, file_name: name, dry_run: true },
  );
  if (run.status === "failed") throw new Error(`The dry run of ${name} failed. See it under Runs.`);
}

const readingInWords = ({ decimal, format }: FieldSpec) =>
  decimal ? `A number like ${decimal === "," ? "1.200,50" : "1,200.50"}` : `A date like ${format}`;

const toggled = (names: string[], name: string, isIn: boolean) =>
  isIn ? [...names, name] : names.filter((each) => each !== name);

interface StepProps {
  proposal: Proposal;
  change: (changes: Partial<Proposal>) => void;
}

function Subject({ proposal: { profile, keys, unused }, change }: StepProps) {
  const [only, another] = profile.columns.filter(({ name }) => keys.includes(name));
  const outcome =
    only &&
    !another &&
    `${plural(profile.rows, "row")} make ${plural(only.distinct, "decision")}, one for each ${only.column}.`;
  const blanks = only && !another && only.blank > 0 && ` Rows without one (${only.blank}) go to a person.`;
  return (
    <Panel
      title="What is one decision about?"
      about="Rows that have the same value here are decided together, as the lines of an invoice are."
    >
      <Padded>
        <Group legend="One decision for each">
          {profile.columns.map(({ name, column }) => (
            <Choice
              key={name}
              checked={keys.includes(name)}
              onChange={(isKey) =>
                change({ keys: toggled(keys, name, isKey), unused: toggled(unused, name, false) })
              }
            >
              {column}
            </Choice>
          ))}
        </Group>
        <p role="status">
          {outcome ||
            (another
              ? "One decision for each combination of these."
              : "Tick a column, such as an invoice number.")}
          {blanks}
        </p>
      </Padded>
    </Panel>
  );
}

function Columns({ proposal: { profile, specs, unused, keys, keepsAll }, change }: StepProps) {
  const setSpec = (name: string, spec?: FieldSpec) => change({ specs: { ...specs, [name]: spec } });
  const controls = ({ name, column }: ColumnProfile) => {
    const spec = specs[name];
    return spec && { name: column, spec, onChange: (next: FieldSpec) => setSpec(name, next) };
  };
  function typeOf(column: ColumnProfile) {
    const own = controls(column);
    if (own) return <TypeControls {...own} />;
    const choices = [...column.choices, column.field] as FieldSpec[];
    return (
      <SelectField
        label={`How ${column.column} is written`}
        hideLabel
        error="This can be read in several ways."
        options={[
          ["", "Choose…"],
          ...choices.map(
            (spec, at) => [String(at), spec.type === "text" ? "A text" : readingInWords(spec)] as const,
          ),
        ]}
        value=""
        onChange={(at) => setSpec(column.name, choices[Number(at)])}
      />
    );
  }
  return (
    <Panel
      title="Its columns"
      class="proposed-columns"
      about="Check each type. Mark columns about people as personal, so that they can be erased on request."
    >
      <Table
        label="Columns"
        rows={profile.columns}
        rowKey={({ name }) => name}
        columns={[
          {
            heading: "Use",
            cell: ({ name, column }) => (
              <Choice
                checked={!unused.includes(name)}
                disabled={keys.includes(name)}
                onChange={(isUsed) => change({ unused: toggled(unused, name, !isUsed) })}
              >
                <span class="unseen">Use </span>
                <strong>{column}</strong>
              </Choice>
            ),
          },
          { heading: "Examples, as they are read", cell: (column) => <Samples of={column} /> },
          { heading: "Type", cell: (column) => !unused.includes(column.name) && typeOf(column) },
          {
            heading: "Personal",
            cell: (column) => {
              const own = controls(column);
              return own && !unused.includes(column.name) && <PersonalChoice {...own} />;
            },
          },
        ]}
      />
      <Padded>
        <Choice checked={!keepsAll} onChange={(only) => change({ keepsAll: !only })}>
          Store only the columns in use, and drop any other
        </Choice>
      </Padded>
    </Panel>
  );
}

export function FromData() {
  const [proposal, setProposal] = useKept<Proposal | null>("new-app.data", null);
  if (!proposal) {
    return (
      <FileDrop
        label="Spreadsheet of data"
        title="Drop an export of what you decide"
        hint="A CSV or Excel file with a row for each invoice, claim or line. Its columns become the app's fields."
        onFile={async (file) => setProposal(await propose(file.name, await upload(file)))}
      />
    );
  }
  const { name, upload_id, encoding, profile } = proposal;
  const change = (changes: Partial<Proposal>) => setProposal({ ...proposal, ...changes });
  const zones = profile.columns.filter(({ doubt, field }) => doubt && field.type === "timestamp");
  return (
    <Naming
      proposed={name.replace(/\.\w+$/, "").replaceAll("_", " ")}
      content={() => contentOf(proposal)}
      tryOut={(id) => tryOut(id, proposal)}
      onCreated={() => setProposal(null)}
    >
      <div class="spread">
        <p>
          <strong>{name}</strong> has {plural(profile.rows, "row")} and{" "}
          {plural(profile.columns.length, "column")}.
        </p>
        <Button onClick={() => setProposal(null)}>Choose another file</Button>
      </div>
      <Warnings
        texts={[
          ...profile.warnings.map(plainly),
          ...zones.map(
            ({ column }) => `${column} names time zones by abbreviation. Give it a time zone below.`,
          ),
        ]}
      />
      {encoding && (
        <SelectField<string>
          label="Its letters are"
          hint="The file does not say which. If the examples below look wrong, choose another."
          options={ENCODINGS.slice(1)}
          value={encoding}
          onChange={(next) =>
            propose(name, upload_id, next).then(setProposal, (error) => toast(messageOf(error), "bad"))
          }
        />
      )}
      <Subject {...{ proposal, change }} />
      <Columns {...{ proposal, change }} />
    </Naming>
  );
}
