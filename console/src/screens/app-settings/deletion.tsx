import { useState } from "preact/hooks";
import { go } from "../../address";
import { api, isRefusal } from "../../api/client";
import { Button } from "../../ui/button";
import { Ask, openDialog } from "../../ui/dialogs";
import { Choice, TextField } from "../../ui/fields";
import { plural } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { toast } from "../../ui/toast";
import type { App } from "../app/app";

const EFFECT =
  "Its open reviews are closed, and it takes no more runs. Past runs and their records stay readable.";

function DeleteDialog({ app, onClose }: { app: App; onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const [waitingActs, setWaitingActs] = useState(0);

  async function remove(values: FormData) {
    try {
      await api.delete("/v1/apps/{app_id}", { app_id: app.id, drop_acts: values.has("drop_acts") });
    } catch (error) {
      if (!isRefusal(error, "acts_pending")) throw error;
      const waiting = error.details.count as number;
      setWaitingActs(waiting);
      throw new Error(
        `The app was not deleted: ${plural(waiting, "act has", "acts have")} not been sent yet. Wait, or choose to drop what waits.`,
      );
    }
    toast(`${app.display_name} is deleted.`);
    go("#/apps");
  }

  return (
    <Ask
      title={`Delete ${app.display_name}?`}
      verb="Delete"
      kind="danger"
      act={remove}
      onClose={onClose}
      disabled={typed.trim() !== app.slug}
    >
      <p>{EFFECT} This cannot be undone.</p>
      <TextField label={`Type ${app.slug} to confirm`} value={typed} onInput={setTyped} />
      {waitingActs > 0 && <Choice name="drop_acts">Drop the acts that wait. They will never be sent.</Choice>}
    </Ask>
  );
}

export const Deletion = ({ app }: { app: App }) => (
  <Panel
    title="Delete this app"
    about={EFFECT}
    actions={
      <Button kind="danger" onClick={() => openDialog((close) => <DeleteDialog app={app} onClose={close} />)}>
        Delete app
      </Button>
    }
  />
);
