import { useState } from "preact/hooks";
import { refresh } from "../../address";
import { api } from "../../api/client";
import { Ask } from "../../ui/dialogs";
import { attempt, Choice, TextField } from "../../ui/fields";
import { Notice } from "../../ui/states";
import type { Entry } from "../app/app";
import { lifetimes, parseDays, type Terms } from "./terms";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });

const daysAgo = (days: number) => DAY.format(Date.now() - days * 86_400_000);

/** The runs that `wanted` prunes and `current` keeps. */
function losses(current: Terms, wanted: Terms): string[] {
  const [before, after] = [lifetimes(current), lifetimes(wanted)];
  return (["live", "dry"] as const)
    .filter((kind) => after[kind] < before[kind])
    .map((kind) => `${kind} runs that ended before ${daysAgo(after[kind])}`);
}

export function RetentionDialog({
  app,
  current,
  onClose,
}: {
  app: Entry;
  current: Terms;
  onClose: () => void;
}) {
  const [liveText, setLive] = useState(String(current.days ?? ""));
  const [dryText, setDry] = useState(String(current.dry_run_days ?? ""));
  const [hold, setHold] = useState(current.hold);
  const [live, dry] = [attempt(() => parseDays(liveText)), attempt(() => parseDays(dryText))];
  const valid = !live.error && !dry.error;
  const wanted = { days: live.value ?? null, dry_run_days: dry.value ?? null, hold };
  const lost = valid ? losses(current, wanted).join(", and ") : "";

  // A hold that someone else has placed meanwhile must not be lifted by a form that never touched it.
  const terms = { ...wanted, hold: hold === current.hold ? undefined : hold };
  const save = () => api.put("/v1/apps/{app_id}/retention", { app_id: app.id }, terms).then(refresh);

  return (
    <Ask
      title={`Retention of ${app.display_name}`}
      verb={lost ? "Save and prune" : "Save"}
      kind={lost ? "danger" : "primary"}
      act={save}
      onClose={onClose}
      disabled={!valid}
    >
      <div class="field-row">
        <TextField
          label="Days to keep live runs"
          inputMode="numeric"
          value={liveText}
          onInput={setLive}
          error={live.error}
          hint="Empty is for ever. Seven years are 2557 days."
        />
        <TextField
          label="Days to keep dry runs"
          inputMode="numeric"
          value={dryText}
          onInput={setDry}
          error={dry.error}
          hint="Empty is as long as live runs."
        />
      </div>
      <Choice checked={hold} onChange={setHold}>
        Legal hold: prune nothing, whatever the days say
      </Choice>
      {lost && (
        <>
          <Notice tone="unsure">
            Saving prunes {lost}. They lose their rows and verdicts at once, and keep their seals.
          </Notice>
          <Choice key={lost} required>
            I understand that this cannot be undone
          </Choice>
        </>
      )}
    </Ask>
  );
}
