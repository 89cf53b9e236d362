// A file becomes a new table or a new version. A dry run first shows how it was read, and whom it would break.

import { useMemo, useState } from "preact/hooks";
import { go, path, refresh } from "../../address";
import { api } from "../../api/client";
import { assumedEncoding, upload } from "../../api/upload";
import { Ask, openDialog } from "../../ui/dialogs";
import { Choice, Group, type Options, SelectField, TextField } from "../../ui/fields";
import { FileDrop } from "../../ui/file-drop";
import { textOf, textsOf } from "../../ui/form";
import { count, plural } from "../../ui/format";
import { Facts } from "../../ui/layout";
import { useLoad } from "../../ui/load";
import { plainly } from "../../ui/plainly";
import { Loading, Notice, Problem, Warnings } from "../../ui/states";
import { toast } from "../../ui/toast";
import type { Dataset, Kind } from "./kinds";

const ENCODINGS: Options = [
  ["", "Unicode or Western European"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1257", "Baltic"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["cp949", "Korean"],
];

const nameFrom = (fileName: string): string =>
  fileName
    .replace(/\.[^.]+$/, "")
    .replace(/[/:]/g, " ")
    .trim()
    .slice(0, 100);

interface ReadingProps {
  next: Dataset;
  current?: Dataset;
  personal: string[];
  onPersonal: (columns: string[]) => void;
}

function Reading({ next, current, personal, onPersonal }: ReadingProps) {
  const lost = current?.columns.filter((name) => !next.columns.includes(name)) ?? [];
  const unmarked = current?.personal?.filter((name) => lost.includes(name) || !personal.includes(name)) ?? [];
  const added = current ? next.columns.filter((name) => !current.columns.includes(name)) : [];
  return (
    <>
      <Facts
        pairs={[
          [
            "Rows",
            current
              ? `${count(next.row_count)}, in place of ${count(current.row_count)}`
              : count(next.row_count),
          ],
          added.length > 0 && ["New columns", added.join(", ")],
          lost.length > 0 && ["Columns that go", lost.join(", ")],
        ]}
      />
      <Warnings texts={next.warnings} />
      <Group
        legend="Which columns hold personal data?"
        hint="Such cells can be erased later, when a person asks for that. Leave keys and amounts unmarked."
      >
        <div class="grid">
          {next.columns.map((name) => (
            <Choice
              key={name}
              name="personal"
              value={name}
              checked={personal.includes(name)}
              onChange={(on) =>
                onPersonal(on ? [...personal, name] : personal.filter((each) => each !== name))
              }
            >
              {name}
            </Choice>
          ))}
        </div>
      </Group>
      {unmarked.length > 0 && (
        <Notice tone="unsure">
          Marked as personal until now: {unmarked.join(", ")}. Cells that are saved without the mark cannot be
          erased.
        </Notice>
      )}
    </>
  );
}

function UploadDialog({ kind, current, onClose }: { kind: Kind; current?: Dataset; onClose: () => void }) {
  const [file, setFile] = useState<{ name: string; upload_id: string }>();
  const [typedName, setName] = useState<string>();
  const [personal, setPersonal] = useState(current?.personal ?? []);
  const [encoding, setEncoding] = useState("");

  const store = (upload_id: string, dry_run: boolean, name: string, personal: string[], encoding: string) =>
    current
      ? kind.addVersion(current.id, { dry_run, encoding }, { upload_id, personal })
      : api.post(kind.route, { dry_run, encoding }, { name, upload_id, personal });
  // The upload's id stands in for the name, which may not be typed yet. A refresh must not ask again, since
  // saving personal columns deletes the upload.
  const reading = useMemo(
    () => (file ? store(file.upload_id, true, file.upload_id, [], encoding) : null),
    [file, encoding],
  );
  const trial = useLoad(async () => reading, [reading]);
  const next = trial.loading ? null : trial.data;

  async function save(values: FormData) {
    if (!file) return;
    // The user has seen how the letters came out, so the table and its runs need not warn of them again.
    const seen = assumedEncoding(next?.warnings) ?? encoding;
    const saved = await store(
      file.upload_id,
      false,
      textOf(values, "name"),
      textsOf(values, "personal"),
      seen,
    );
    const done = `${saved.name} has ${plural(saved.row_count, "row")}, as version ${saved.version}.`;
    const unseen = saved.warnings?.filter((warning) => !next?.warnings?.includes(warning)) ?? [];
    toast([done, ...unseen.map(plainly)].join(" "), unseen.length ? "unsure" : "good");
    go(path`#/data/${kind.tab}/${saved.id}`);
    refresh();
  }

  return (
    <Ask
      title={current ? `New version of ${current.name}` : `New ${kind.noun}`}
      verb={current ? `Save as version ${current.version + 1}` : "Save"}
      act={save}
      onClose={onClose}
      disabled={!next}
      wide
    >
      <FileDrop
        label="File to upload"
        title={file?.name ?? "Drop a CSV, Excel or JSON file"}
        hint={file ? "Nothing is saved yet." : "Its first row names the columns."}
        onFile={async (chosen) => setFile({ name: chosen.name, upload_id: await upload(chosen) })}
      />
      {file && (
        <div class="field-row">
          {!current && (
            <TextField
              label="Name"
              name="name"
              required
              maxLength={100}
              pattern="[^\/:]*[^\/:\s][^\/:]*"
              value={typedName ?? nameFrom(file.name)}
              onInput={setName}
              hint="Apps find it by this name, which cannot be changed. It has no / and no colon."
            />
          )}
          {!/\.xlsx?$/i.test(file.name) && (
            <SelectField
              label="Alphabet"
              options={ENCODINGS}
              value={encoding}
              onChange={setEncoding}
              hint="Change this if letters come out wrong."
            />
          )}
        </div>
      )}
      {file && trial.loading && <Loading />}
      <Problem error={trial.error} />
      {next && <Reading next={next} current={current} personal={personal} onPersonal={setPersonal} />}
      {next && current && (
        <Notice tone="busy">
          Apps use the new rows from their next run on, without passing their gates.
          {kind.kind === "data_product" && " Those that this data product triggers start a live run now."}
        </Notice>
      )}
    </Ask>
  );
}

export const openUpload = (kind: Kind, current?: Dataset) =>
  openDialog((close) => <UploadDialog kind={kind} current={current} onClose={close} />);
