import { Facts, Padded, Panel } from "../../ui/layout";
import { Table } from "../../ui/table";
import { fieldsOf, keysOf, type Read } from "./content";
import { FIELD_TYPES, READ_KINDS } from "./wording";

export function ReadView({ read }: { read: Read }) {
  const fields = fieldsOf(read);
  const version = read.version ? `, version ${read.version}` : "";
  const pairs = [
    keysOf(read).length > 0 && [read.key ? "One row for each" : "Rows are found by", keysOf(read).join(", ")],
    read.query && ["Query", <code key="query">{read.query}</code>],
    read.parameters?.length && ["Its parameters", read.parameters.join(", ")],
    read.columns && ["Columns of a file with no header", read.columns.join(", ")],
    read.encoding && ["Encoding", read.encoding],
    read.keep === "declared" && ["Stores", "Only the declared columns"],
    !fields.length && ["Fields", "None is declared, so rules may name any column"],
  ].filter(Boolean) as [string, string][];
  return (
    <Panel
      title={`Data: ${read.name}`}
      about={`${READ_KINDS[read.kind]}${read.ref ? ` ${read.ref}` : ""}${version}`}
    >
      {pairs.length > 0 && (
        <Padded>
          <Facts pairs={pairs} />
        </Padded>
      )}
      {fields.length > 0 && (
        <Table
          label={`Fields of ${read.name}`}
          rows={fields}
          columns={[
            { heading: "Field", cell: ([name]) => name },
            { heading: "Column", cell: ([name, spec]) => spec.column ?? name },
            {
              heading: "Read as",
              cell: ([, { type, decimal, format, timezone, personal }]) =>
                [
                  FIELD_TYPES[type],
                  decimal && `decimal ${decimal === "," ? "comma" : "point"}`,
                  format,
                  timezone,
                  personal && "personal",
                ]
                  .filter(Boolean)
                  .join(", "),
            },
          ]}
        />
      )}
    </Panel>
  );
}
