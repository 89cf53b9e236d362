import type { Schema } from "../../api/client";
import { may } from "../../api/session";
import { Button } from "../../ui/button";
import { openDialog } from "../../ui/dialogs";
import { CaseDialog } from "./case-dialog";
import type { Case } from "./cases";

type Verdict = Schema<"Verdict">;

/** A single decision with no key is known by its run. */
export const caseOf = ({ subject_key, outcome, decision }: Verdict, runId: string): Case =>
  subject_key === null
    ? { run_id: runId, expected_decision: decision }
    : { subject_key, expected_outcome: outcome };

/** The case rests on this run's rows, whatever a later run holds. */
export function KeepAsCase({ appId, runId, verdict }: { appId: string; runId: string; verdict: Verdict }) {
  // Where a person has since decided otherwise, theirs is the likelier right answer.
  const proposed = caseOf({ ...verdict, ...verdict.resolution }, runId);
  const open = () => openDialog((close) => <CaseDialog {...{ appId, runId, proposed }} onClose={close} />);
  return may("operate") ? <Button onClick={open}>Keep as a case</Button> : null;
}
