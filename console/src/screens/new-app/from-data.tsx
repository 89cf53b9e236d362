import { api } from "../../api/client";
import type { JsonObject } from "../../api/json";
import { upload } from "../../api/upload";
import { FileDrop } from "../../ui/file-drop";
import { kept, useKept } from "../../ui/kept";
import { sampleKey } from "../edit/sample";
import { Naming } from "./naming";
import { type Proposal, ProposalForm, propose, rowsOf } from "./proposal";

function contentOf(proposal: Proposal): JsonObject {
  const { read, group_by } = rowsOf(proposal);
  return { contract: { reads: [read] }, logic: { subjects: { from: read.name, group_by } } };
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
  return (
    <Naming
      proposed={proposal.name.replace(/\.\w+$/, "").replaceAll("_", " ")}
      content={() => contentOf(proposal)}
      tryOut={(id) => tryOut(id, proposal)}
      onCreated={() => setProposal(null)}
    >
      <ProposalForm {...{ proposal, setProposal }} />
    </Naming>
  );
}
