// A dry run that the edits decide, whether or not they are saved.

import { go, path } from "../../address";
import { api, type Schema } from "../../api/client";
import { Ask } from "../../ui/dialogs";
import { useKept } from "../../ui/kept";
import { toast } from "../../ui/toast";
import { inputEntries } from "../runs/input";
import { type Typed, valuesOf } from "../values/entries";
import { EntryFields } from "../values/fields";
import { type Editor, useEditor } from "./state/editor";
import { readyContent } from "./state/saving";

export async function dryRun(editor: Editor, given: Partial<Schema<"RunRequest">>): Promise<void> {
  const { app, isUnsaved } = editor;
  const content = await readyContent(editor);
  if (!content) return;
  const asked = { ...given, dry_run: true, ...(isUnsaved && { content }) };
  const run = await api.post("/v1/apps/{app_id}/runs", { app_id: app.id }, asked);
  const href = path`#/runs/${run.id}`;
  if (location.hash.startsWith(`${app.href}/edit`)) go(href);
  else toast(`The dry run of ${app.display_name} has started.`, "good", { href, label: "Open it" });
}

export function DryRunOfValues({ onClose }: { onClose: () => void }) {
  const editor = useEditor();
  const [typed, setTyped] = useKept<Typed>(`input.${editor.app.id}`, {});
  const entries = inputEntries(editor.content);
  return (
    <Ask
      title="Dry run"
      verb="Decide"
      act={() => dryRun(editor, { input: valuesOf(entries, typed) })}
      onClose={onClose}
    >
      <p class="muted">The cards decide as they now stand in the editor. No act fires and no review opens.</p>
      <EntryFields entries={entries} typed={typed} onChange={setTyped} />
    </Ask>
  );
}
