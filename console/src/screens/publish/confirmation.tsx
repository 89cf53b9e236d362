// The last step: publishing exactly the content that the page shows.

import { go, refresh } from "../../address";
import { api, isRefusal, type Schema } from "../../api/client";
import { may } from "../../api/session";
import { Submit } from "../../ui/button";
import { Choice, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { useKept } from "../../ui/kept";
import { Padded, Panel } from "../../ui/layout";
import { messageOf, toast } from "../../ui/toast";
import type { App } from "../app/app";

/** After these the page shows something else than what was refused, so it is loaded again. */
const OUTDATED: Record<string, string> = {
  draft_changed: "Someone else saved the draft meanwhile. Read what they changed, then publish again.",
  not_a_draft: "Someone else published this draft meanwhile.",
  not_found: "Someone else discarded this draft meanwhile.",
  gate_failed: "The gate now stops this draft.",
  backtest_pending: "The gate must compare newer runs first.",
};

interface ConfirmationProps {
  app: App;
  draft: Schema<"VersionDetail">;
  /** Missing until the draft has been checked. */
  readiness?: Schema<"Readiness">;
}

export function Confirmation({ app, draft, readiness }: ConfirmationProps) {
  const { version, content_hash } = draft;
  const [reason, setReason] = useKept(`override.${app.id}.${version}`, "");
  const overriding = Boolean(readiness?.findings.length) && !readiness?.obstacles.length;
  const ready =
    readiness && !readiness.obstacles.length && !readiness.backtest_id && (!overriding || may("owner"));

  async function publish(values: FormData) {
    const app_id = app.id;
    const body = overriding ? { override_reason: reason.trim() } : {};
    if (overriding && !/[\p{L}\p{N}]/u.test(reason))
      throw new Error("Say in words why the gate is overridden.");
    try {
      const headers = { "if-match": `"${content_hash}"` };
      await api.post("/v1/apps/{app_id}/versions/{version}/publish", { app_id, version }, body, { headers });
    } catch (error) {
      const outdated = isRefusal(error) && OUTDATED[error.reason ?? ""];
      if (outdated) refresh();
      if (outdated) return toast(`You did not publish draft ${version}. ${outdated}`, "unsure");
      throw new Error(`Draft ${version} was not published. ${messageOf(error)}`);
    }
    setReason("");
    const runs = { href: `${app.href}/runs`, label: "Go to Runs" };
    try {
      if (values.has("enable")) await api.post("/v1/apps/{app_id}/enable", { app_id });
      const isOn = app.enabled || values.has("enable");
      toast(
        `Version ${version} is published.${isOn ? "" : " Enable the app to take live runs."}`,
        "good",
        runs,
      );
    } catch (error) {
      toast(`Version ${version} is published, but the app is still disabled. ${messageOf(error)}`, "bad");
    }
    if (location.hash.startsWith(`${app.href}/publish`)) go(`${app.href}/rules`);
    else refresh();
  }

  return (
    <Panel>
      <Padded>
        <Form
          label="Publish"
          onSubmit={publish}
          footer={
            <div class="row">
              <Submit kind={overriding ? "danger" : "primary"} disabled={!ready}>
                {overriding ? "Override and publish" : "Publish"}
              </Submit>
            </div>
          }
        >
          <p>
            {app.active
              ? `Draft ${version} replaces version ${app.active.version} for every new run. Past decisions stay as they are, and you can roll back.`
              : `Draft ${version} becomes the app's first version.`}
          </p>
          {!app.enabled && (
            <Choice name="enable" defaultChecked={!app.active}>
              Also enable the app, so that it takes live runs
            </Choice>
          )}
          {overriding && (
            <TextField
              label="Reason to publish anyway"
              hint="It is kept on the version, together with what the gate found."
              value={reason}
              onInput={setReason}
              maxLength={2000}
              multiline
              required
            />
          )}
        </Form>
      </Padded>
    </Panel>
  );
}
