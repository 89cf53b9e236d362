// How a spreadsheet's columns are to be read, as the server proposes it and the user corrects it.

import { api, type Schema } from "../../api/client";
import { assumedEncoding } from "../../api/upload";
import { Button } from "../../ui/button";
import { Choice, Group, SelectField } from "../../ui/fields";
import { plural } from "../../ui/format";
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
import type { FieldSpec } from "../rules/content";
import "./new-app.css";

export interface Proposal {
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

export async function propose(name: string, upload_id: string, encoding = ""): Promise<Proposal> {
  const profile = await api.post("/v1/files/profile", { encoding }, { upload_id });
  if (!profile.rows) throw new Error(`${name} has no rows below its headings.`);
  // The code page that was assumed is offered as a choice, so that later runs need not warn of it.
  const assumed = assumedEncoding(profile.warnings);
  if (assumed && !encoding) return propose(name, upload_id, assumed);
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

/** Throws if the user has yet to settle something. */
export function rowsOf({ profile, specs, unused, keys, encoding, keepsAll }: Proposal) {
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
  return { read, group_by: keys.length > 1 ? keys : (keys[0] ?? "") };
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
    `${plural(profile.rows, "row")} make ${plural(only.distinct, "decision")}, one for each ${only.column.replace(/\.$/, "")}.`;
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

interface ProposalFormProps {
  proposal: Proposal;
  setProposal: (next: Proposal | null) => void;
}

export function ProposalForm({ proposal, setProposal }: ProposalFormProps) {
  const { name, upload_id, encoding, profile } = proposal;
  const change = (changes: Partial<Proposal>) => setProposal({ ...proposal, ...changes });
  const zones = profile.columns.filter(({ doubt, field }) => doubt && field.type === "timestamp");
  return (
    <>
      <div class="spread">
        <p>
          <strong>{name}</strong> has {plural(profile.rows, "row")} and{" "}
          {plural(profile.columns.length, "column")}.
        </p>
        <Button onClick={() => setProposal(null)}>Choose another file</Button>
      </div>
      <Warnings
        texts={[
          ...profile.warnings,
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
    </>
  );
}
