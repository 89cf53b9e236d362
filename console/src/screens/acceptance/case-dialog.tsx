// Adding one case. A case that is there already gives way only after the user has seen it.

import { useState } from "preact/hooks";
import { refresh } from "../../address";
import { isRefusal } from "../../api/client";
import { Submit } from "../../ui/button";
import { Dialog } from "../../ui/dialogs";
import { SelectField, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { words } from "../../ui/format";
import { Notice } from "../../ui/states";
import { toast } from "../../ui/toast";
import { OUTCOMES } from "../verdict/wording";
import { amend, type Case, Expected, nameOf } from "./cases";

interface CaseDialogProps {
  appId: string;
  /** An empty `subject_key` is asked for. */
  proposed: Case;
  /** The run whose rows the case rests on. */
  runId?: string;
  /** The proposed case is in the set, and is being changed. */
  editing?: boolean;
  onClose: () => void;
}

export function CaseDialog({ appId, proposed, runId, editing, onClose }: CaseDialogProps) {
  const [typed, setTyped] = useState(proposed);
  const [existing, setExisting] = useState<Case>();
  const change = (part: Case) => setTyped({ ...typed, ...part });
  const asksSubject = proposed.subject_key === "";

  async function save() {
    const subject_key = asksSubject ? typed.subject_key?.trim() : typed.subject_key;
    if (subject_key === "") throw new Error("Name the subject.");
    const added = {
      ...typed,
      subject_key,
      expected_decision: typed.expected_decision?.trim(),
      note: typed.note?.trim() || null,
    };
    try {
      await amend(appId, { add: [added], run_id: runId, replace: Boolean(existing || editing) });
    } catch (error) {
      if (!isRefusal(error, "case_exists")) throw error;
      const found = error.details.case as Case;
      change({ note: typed.note || found.note });
      return setExisting(found);
    }
    toast(`${nameOf(added)} is an acceptance case.`);
    refresh();
    onClose();
  }

  return (
    <Dialog
      title={asksSubject ? "New case" : `${editing ? "The case" : "Keep as a case:"} ${nameOf(proposed)}`}
      onClose={onClose}
    >
      <Form
        onSubmit={save}
        footer={
          <footer>
            <button type="button" class="button" onClick={onClose}>
              {existing ? "Keep the old case" : "Cancel"}
            </button>
            <Submit kind={existing ? "danger" : "primary"}>
              {existing ? "Replace the case" : "Save the case"}
            </Submit>
          </footer>
        }
      >
        <p>Every draft is tested on this subject, and you are told if it gets another answer.</p>
        {asksSubject && (
          <TextField
            label="Subject"
            hint="Its key, such as an invoice's number."
            value={typed.subject_key ?? ""}
            onInput={(subject_key) => {
              change({ subject_key });
              setExisting(undefined);
            }}
            required
          />
        )}
        {typed.expected_outcome && (
          <SelectField
            label="The right outcome"
            options={OUTCOMES.map((each) => [each, words(each)] as const)}
            value={typed.expected_outcome}
            onChange={(expected_outcome) => change({ expected_outcome })}
          />
        )}
        {typeof typed.expected_decision === "string" && (
          <TextField
            label="The right decision"
            value={typed.expected_decision}
            onInput={(expected_decision) => change({ expected_decision })}
            required
          />
        )}
        <TextField
          label="Note"
          hint="Why this is the right answer."
          value={typed.note ?? ""}
          onInput={(note) => change({ note })}
          maxLength={2000}
        />
        {existing && (
          <div role="alert">
            <Notice tone="unsure">
              <p>{nameOf(existing)} has a case already. It expects:</p>
              <Expected of={existing} />
              {existing.note && <p>Its note: {existing.note}</p>}
            </Notice>
          </div>
        )}
      </Form>
    </Dialog>
  );
}
