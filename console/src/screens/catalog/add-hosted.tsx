import { go, path } from "../../address";
import { api } from "../../api/client";
import { ask } from "../../ui/dialogs";
import { TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { messageOf, toast } from "../../ui/toast";

async function add(values: FormData): Promise<void> {
  const { id } = await api.post("/v1/apps/from-url", {}, { manifest_url: textOf(values, "manifest_url") });
  // The app exists now, so a second try belongs on its own page, which offers one.
  await api
    .post("/v1/apps/{app_id}/install", { app_id: id })
    .catch((error) => toast(messageOf(error), "bad"));
  go(path`#/apps/${id}`);
}

export const addHostedApp = () =>
  ask({
    title: "Add a hosted app",
    body: (
      <TextField
        label="Manifest URL"
        name="manifest_url"
        type="url"
        required
        placeholder="https://"
        hint="It gets no rights until you approve them."
      />
    ),
    verb: "Fetch it",
    act: add,
  });
