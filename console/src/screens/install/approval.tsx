import { useState } from "preact/hooks";
import { refresh } from "../../address";
import { api, isRefusal, type Schema } from "../../api/client";
import { Ask } from "../../ui/dialogs";
import { Choice, TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { Notice } from "../../ui/states";
import { MismatchTable } from "../acceptance/cases";
import type { App } from "../app/app";
import { BacktestProgress } from "../diff/backtest";
import { type Install, showOutcome } from "./install";

type Finding = Schema<"Finding">;

/** The approval names what was shown, so a manifest or a binding that changes meanwhile is not approved unseen. */
export function Approval({ app, install, onClose }: { app: App; install: Install; onClose: () => void }) {
  const { version, content_hash, bindings, misfits } = install.asked;
  const [findings, setFindings] = useState<Finding[]>([]);
  const [awaited, setAwaited] = useState<string>();

  async function approve(values: FormData) {
    const override_reason = textOf(values, "reason") || null;
    try {
      showOutcome(
        await api.post(
          "/v1/apps/{app_id}/install/approve",
          { app_id: app.id },
          { version, content_hash, bindings, override_reason },
        ),
      );
    } catch (error) {
      if (isRefusal(error, "gate_failed")) {
        setFindings(error.details.findings as Finding[]);
        throw new Error("The gate stopped this version. To approve it all the same, give a reason.");
      }
      if (isRefusal(error, "backtest_pending")) {
        setAwaited(error.details.backtest_id as string);
        throw new Error(
          "Nothing is approved yet: the gate must first decide history again. Approve once it has.",
        );
      }
      if (!isRefusal(error, "install_changed")) throw error;
      refresh();
      throw new Error(
        "What waits for approval has changed since you read it. Close this, and read it again.",
      );
    }
  }

  return (
    <Ask
      title={`Approve version ${version}?`}
      verb={findings.length ? "Override and approve" : "Approve"}
      kind={findings.length ? "danger" : "primary"}
      wide={findings.some((each) => each.mismatches?.length)}
      act={approve}
      onClose={onClose}
      disabled={Boolean(awaited)}
    >
      <p>
        This grants what it asks for, puts its rules in force and enables the app.
        {install.status === "suspended" && " It stays suspended until you resume it."}
      </p>
      {misfits.length > 0 && (
        <>
          <Notice tone="unsure">
            {misfits.map(({ message }) => (
              <p key={message}>{message}</p>
            ))}
          </Notice>
          <Choice required>Approve it although a table does not fit its rules</Choice>
        </>
      )}
      {awaited && <BacktestProgress id={awaited} onEnd={() => setAwaited(undefined)} />}
      {findings.map(({ message, mismatches }) => (
        <div key={message} class="stack">
          <Notice tone="unsure">{message}</Notice>
          {mismatches?.length ? <MismatchTable mismatches={mismatches} /> : null}
        </div>
      ))}
      {findings.length > 0 && (
        <TextField
          label="Reason to approve anyway"
          name="reason"
          multiline
          required
          hint="It is kept on the version."
        />
      )}
    </Ask>
  );
}
