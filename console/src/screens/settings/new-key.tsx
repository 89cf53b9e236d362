import { useState } from "preact/hooks";
import { refresh } from "../../address";
import { api } from "../../api/client";
import { Ask, revealOnce } from "../../ui/dialogs";
import { Choice, Group, TextField } from "../../ui/fields";
import { textOf, textsOf } from "../../ui/form";
import type { Entry } from "../app/app";
import { LevelField, levelIn } from "./levels";

async function create(values: FormData, confined: boolean): Promise<void> {
  const scopes = textsOf(values, "scopes") as ("read" | "write")[];
  const grants = textsOf(values, "apps").map((app_id) => ({ app_id, level: levelIn(values) }));
  if (!scopes.length && !grants.length) {
    throw new Error(confined ? "Choose at least one app." : "Choose Read, Write or both.");
  }
  const expires = textOf(values, "expires_at");
  const expires_at = expires ? new Date(expires).toISOString() : null;
  const { key } = await api.post(
    "/v1/account/keys",
    {},
    { name: textOf(values, "name"), scopes, grants, expires_at },
  );
  refresh();
  revealOnce("Your new key", { Key: key });
}

export function NewKey({ apps, onClose }: { apps: Entry[]; onClose: () => void }) {
  const [confined, setConfined] = useState(apps.length > 0);
  return (
    <Ask title="New key" verb="Create key" act={(values) => create(values, confined)} onClose={onClose}>
      <TextField label="Name" name="name" required hint="The program that will hold it." />
      <Group legend="It reaches" class="boxed">
        <Choice
          type="radio"
          name="reach"
          checked={confined}
          disabled={!apps.length}
          onChange={() => setConfined(true)}
        >
          Only chosen apps
        </Choice>
        <Choice type="radio" name="reach" checked={!confined} onChange={() => setConfined(false)}>
          The whole workspace
        </Choice>
      </Group>
      {confined ? (
        <>
          <Group key="apps" legend="Apps">
            <div class="grid">
              {apps.map((app) => (
                <Choice key={app.id} name="apps" value={app.id}>
                  {app.display_name}
                </Choice>
              ))}
            </div>
          </Group>
          <LevelField />
        </>
      ) : (
        <Group
          key="scopes"
          legend="It may"
          hint="Read sees every app, run and table. Write also runs, changes and publishes them."
        >
          <Choice name="scopes" value="read" defaultChecked>
            Read
          </Choice>
          <Choice name="scopes" value="write">
            Write
          </Choice>
        </Group>
      )}
      <TextField label="Expires (optional)" name="expires_at" type="datetime-local" />
    </Ask>
  );
}
