import { SelectField } from "../../../ui/fields";
import { Padded, Panel } from "../../../ui/layout";
import type { Read } from "../../rules/content";
import { READ_KINDS } from "../../rules/wording";
import {
  ChoicesAt,
  LinesAt,
  NumberAt,
  OwnProblems,
  RemoveAt,
  SelectAt,
  sameOptions,
  TextAt,
} from "../bound-fields";
import { columnsOf } from "../builder/vocabulary";
import { ENCODINGS } from "../field-spec";
import type { Path } from "../state/draft";
import { useEditor } from "../state/editor";
import { useSources } from "./new-read";
import { isDataset, ReadFields } from "./read-fields";

const KEEP = [
  ["", "Every column of the file"],
  ["declared", "Only the columns that have a field"],
] as const;

const USES = [
  ["list", "As a list of rows"],
  ["key", "To look up one row"],
  ["index", "To look up several rows"],
] as const;

export function useColumnOptions(read: Read | undefined) {
  return columnsOf(read, useEditor().checks.profiles).map(({ name, label }) => [name, label] as const);
}

function Source({ read, path }: { read: Read; path: Path }) {
  const { set } = useEditor();
  const columns = useColumnOptions(read);
  const use = read.key !== undefined ? "key" : read.index ? "index" : "list";
  function chooseUse(next: typeof use) {
    const { key, index, ...rest } = read;
    const first = key ?? index?.[0] ?? columns[0]?.[0] ?? "";
    set(path, { ...rest, ...{ list: {}, key: { key: first }, index: { index: [first] } }[next] });
  }
  return (
    <>
      <div class="fields">
        {read.kind !== "input" && <SourceName read={read} path={path} />}
        {isDataset(read.kind) && (
          <NumberAt
            path={[...path, "version"]}
            label="Version"
            placeholder="Always the newest"
            hint="Name one, and new rows must pass the gate too."
          />
        )}
        <SelectField label="Rules use it" options={USES} value={use} onChange={chooseUse} />
        {use === "key" &&
          (columns.length ? (
            <SelectAt path={[...path, "key"]} label="By the column" options={columns} />
          ) : (
            <TextAt path={[...path, "key"]} label="By the column" required />
          ))}
      </div>
      {use === "index" &&
        (columns.length ? (
          <ChoicesAt path={[...path, "index"]} label="By the columns" options={columns} />
        ) : (
          <LinesAt path={[...path, "index"]} label="By the columns" required />
        ))}
    </>
  );
}

function SourceName({ read, path }: { read: Read; path: Path }) {
  const { names = [] } = useSources(read.kind);
  return <SelectAt path={[...path, "ref"]} label={READ_KINDS[read.kind]} options={sameOptions(names)} />;
}

export function ReadForm({ read, at }: { read: Read; at: number }) {
  const path = ["contract", "reads", at];
  const holdsSubjects = useEditor().content.logic?.subjects?.from === read.name;
  return (
    <Panel
      title={`Data: ${read.name}`}
      about={READ_KINDS[read.kind]}
      actions={<RemoveAt path={path} name={`data ${read.name}`} />}
    >
      <Padded>
        <OwnProblems path={path} />
        <OwnProblems path={[...path, "name"]} />
        {(!holdsSubjects || read.kind !== "input" || read.key || read.index) && (
          <Source read={read} path={path} />
        )}
        {read.kind === "database" && (
          <>
            <TextAt path={[...path, "query"]} label="Query" class="code" multiline required />
            <LinesAt path={[...path, "parameters"]} label="Fields of the input that the query takes" />
          </>
        )}
        <div class="fields">
          <SelectAt
            path={[...path, "keep"]}
            label="A run stores"
            options={read.keep === "all" ? [["all", KEEP[0][1]], KEEP[1]] : KEEP}
          />
          {read.kind !== "app" && read.kind !== "database" && (
            <SelectAt path={[...path, "encoding"]} label="Its files are in" options={ENCODINGS} />
          )}
          {(read.kind === "input" || read.columns) && (
            <LinesAt
              path={[...path, "columns"]}
              label="Columns, if the file has no headings"
              placeholder="It has headings"
            />
          )}
        </div>
      </Padded>
      <ReadFields read={read} path={path} />
    </Panel>
  );
}
