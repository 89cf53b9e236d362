import { useState } from "preact/hooks";
import { api } from "../../../api/client";
import { Ask } from "../../../ui/dialogs";
import { SelectField } from "../../../ui/fields";
import { textOf } from "../../../ui/form";
import { useLoad } from "../../../ui/load";
import { Notice, Problem } from "../../../ui/states";
import type { Read, ReadKind } from "../../rules/content";
import { optionsOf, READ_KINDS } from "../../rules/wording";
import { NameField, namesInUse, newName, plainWords, unused } from "../names";
import { useEditor } from "../state/editor";
import { declared, isDataset } from "./read-fields";

export const useSources = (kind: ReadKind) => {
  const load = useLoad((signal) => api.get("/v1/apps/pickable-resources", {}, { signal }));
  return {
    error: load.error,
    names: load.data?.data.flatMap((source) => (source.kind === kind ? [source.name] : [])),
  };
};

/** A table comes with its fields declared, and with its key if one column tells its rows apart. */
async function described(kind: ReadKind, ref: string): Promise<Partial<Read>> {
  if (kind === "app") return { key: "subject_key" };
  if (!isDataset(kind)) return { query: "" };
  const { columns, key, rows } = await api.post("/v1/files/profile", {}, { kind, ref });
  const isUnique = columns.some(({ name, distinct }) => name === key && distinct === rows);
  return { ...(key && isUnique && { key }), fields: declared(columns) };
}

export function NewRead({ onClose }: { onClose: () => void }) {
  const { content, set } = useEditor();
  const [kind, setKind] = useState<ReadKind>("reference_table");
  const { names, error } = useSources(kind);

  async function add(values: FormData) {
    const [taken, ref] = [namesInUse(content), textOf(values, "ref")];
    const read =
      kind === "input"
        ? { name: newName(textOf(values, "name"), taken), kind }
        : {
            name: unused(
              plainWords(ref)
                .join("_")
                .replace(/^(?=\d|$)/, "data_"),
              taken,
            ),
            kind,
            ref,
            ...(await described(kind, ref)),
          };
    set(["contract", "reads", content.contract?.reads?.length ?? 0], read);
  }

  return (
    <Ask
      title="Read more data"
      verb="Add"
      act={add}
      onClose={onClose}
      disabled={kind !== "input" && !names?.length}
    >
      <SelectField label="From" options={optionsOf(READ_KINDS)} value={kind} onChange={setKind} />
      {kind === "input" ? (
        <NameField />
      ) : names?.length === 0 ? (
        <Notice tone="plain">
          <p>
            There is none yet. Add one under <a href="#/data">Data</a> and come back: your edits are kept.
          </p>
        </Notice>
      ) : (
        <SelectField
          key={kind}
          label="Which one"
          name="ref"
          options={names?.map((name) => [name, name] as const) ?? []}
        />
      )}
      <Problem error={error} />
    </Ask>
  );
}
