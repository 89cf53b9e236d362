// An app that decides one input, as an imported one does, comes to decide the rows of a file.

import { useState } from "preact/hooks";
import { upload } from "../../../api/upload";
import { Ask } from "../../../ui/dialogs";
import { SelectField } from "../../../ui/fields";
import { FileDrop } from "../../../ui/file-drop";
import { Padded, Panel } from "../../../ui/layout";
import { Notice } from "../../../ui/states";
import { toast } from "../../../ui/toast";
import { type Proposal, ProposalForm, propose, rowsOf } from "../../new-app/proposal";
import { inputEntries } from "../../runs/input";
import { type Entry, idOf } from "../../values/entries";
import { namesInUse, plainWords, unused } from "../names";
import { useEditor } from "../state/editor";
import { rewrite } from "../state/rewriting";

const folded = (text: string) => plainWords(text).join("") || text;

export function ToRows({ onClose }: { onClose: () => void }) {
  const editor = useEditor();
  const { app, content, setSample } = editor;
  const [proposal, setProposal] = useState<Proposal | null>(null);
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const entries = inputEntries({ logic: { ...content.logic, key: undefined } });
  const columns = proposal?.profile.columns.filter(({ name }) => !proposal.unused.includes(name)) ?? [];

  function fieldOf(entry: Entry): string {
    const own = chosen[idOf(entry)];
    const spellings = [entry.path.join(" "), entry.path.at(-1) ?? ""].map(folded);
    const found = columns.find(({ name, column }) =>
      own === undefined ? spellings.includes(folded(column)) : name === own,
    );
    return found?.name ?? "";
  }

  async function act() {
    if (!proposal) return;
    const lacking = entries.find((entry) => !fieldOf(entry));
    if (lacking) throw new Error(`Choose the column that holds ${lacking.label}.`);
    const { read, group_by } = rowsOf(proposal);
    const inputs = entries.map((entry) => ({ path: entry.path, field: fieldOf(entry) }));
    const name = unused(read.name, namesInUse(content));
    await rewrite(editor, { batch: { read: { ...read, name }, group_by, inputs } });
    setSample({ name: proposal.name, upload_id: proposal.upload_id });
    toast("The rules now read the file's columns. Save the draft to keep that.");
  }

  return (
    <Ask
      title="Decide a file of rows"
      verb="Use these columns"
      wide
      disabled={!proposal}
      {...{ act, onClose }}
    >
      {proposal ? (
        <>
          <ProposalForm {...{ proposal, setProposal }} />
          <Panel title="Which column holds what the rules ask for?">
            <Padded>
              <div class="fields">
                {entries.map((entry) => (
                  <SelectField
                    key={idOf(entry)}
                    label={entry.label}
                    options={[["", "Choose…"], ...columns.map(({ name, column }) => [name, column] as const)]}
                    value={fieldOf(entry)}
                    onChange={(field) => setChosen({ ...chosen, [idOf(entry)]: field })}
                  />
                ))}
              </div>
            </Padded>
          </Panel>
          {content.input_contract && (
            <Notice tone="unsure">The columns' types replace what “The input” demands of each value.</Notice>
          )}
          {app.active && (
            <Notice tone="unsure">Once this is published, programs that call the app must send rows.</Notice>
          )}
        </>
      ) : (
        <FileDrop
          label="Spreadsheet of data"
          title="Drop an export of what you decide"
          hint="It needs a column that tells the rows apart, such as an order number."
          onFile={async (file) => setProposal(await propose(file.name, await upload(file)))}
        />
      )}
    </Ask>
  );
}
