import { refresh } from "../../address";
import { api } from "../../api/client";
import { Submit } from "../../ui/button";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { useKept } from "../../ui/kept";
import { Panel } from "../../ui/layout";
import { toast } from "../../ui/toast";
import type { App } from "../app/app";

export function Presentation({ app }: { app: App }) {
  const [typed, setTyped] = useKept<{ name?: string; description?: string }>(`presentation.${app.id}`, {});
  const { name = app.display_name, description = app.description ?? "" } = typed;
  const blank = !name.trim();

  async function save() {
    if (blank) return;
    const wanted = { display_name: name.trim(), description: description.trim() || null };
    await api.patch("/v1/apps/{app_id}/presentation", { app_id: app.id }, wanted);
    setTyped((since) => (since === typed ? {} : since));
    toast(`${wanted.display_name} is saved.`);
    refresh();
  }

  return (
    <Panel
      title="Name and description"
      about={`Programs know this app as ${app.slug}, whatever it is called here.`}
    >
      <Form
        class="padded stack"
        onSubmit={save}
        footer={
          <div class="row">
            <Submit>Save</Submit>
          </div>
        }
      >
        <TextField
          label="Name"
          maxLength={200}
          value={name}
          error={blank && "An app needs a name."}
          onInput={(name) => setTyped({ ...typed, name })}
        />
        <TextField
          label="Description"
          multiline
          maxLength={2000}
          value={description}
          onInput={(description) => setTyped({ ...typed, description })}
        />
      </Form>
    </Panel>
  );
}
