import { refresh } from "../../address";
import { api, type Schema } from "../../api/client";
import { may } from "../../api/session";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { SelectField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { words } from "../../ui/format";
import { Padded, Panel } from "../../ui/layout";
import { Notice } from "../../ui/states";
import { Table } from "../../ui/table";
import type { App } from "../app/app";
import type { Install } from "./install";

type Slot = Schema<"SlotView">;

async function bind(app: App, slots: Slot[]): Promise<void> {
  const sources = await api.all("/v1/apps/pickable-resources");
  const picker = ({ slot, kind, description, source }: Slot) => (
    <SelectField
      key={slot}
      label={slot}
      name={slot}
      options={[
        ["", "Not bound"],
        ...sources.filter((each) => each.kind === kind).map(({ id, name }) => [id, name] as const),
      ]}
      defaultValue={source?.id}
      hint={description}
    />
  );
  ask({
    title: "Bind the slots",
    body: (
      <>
        {slots.map(picker)}
        <p class="muted">Bind only what the publisher may see. A change counts once it is approved.</p>
      </>
    ),
    verb: "Save",
    act: (values) => {
      const bindings = Object.fromEntries(slots.map(({ slot }) => [slot, textOf(values, slot) || null]));
      return api.patch("/v1/apps/{app_id}/install", { app_id: app.id }, { bindings }).then(refresh);
    },
  });
}

function State({ slot: { slot, source }, install }: { slot: Slot; install: Install }) {
  if (install.asked.misfits.some((each) => each.slot === slot))
    return <Badge state="failed" label="Does not fit" />;
  if (!source) return <Badge state="not_bound" tone="unsure" />;
  return install.asked.rebound.includes(slot) ? (
    <Badge state="pending" label="Waits for approval" />
  ) : (
    <Badge state="active" label="In use" />
  );
}

export const Slots = ({ app, install }: { app: App; install: Install }) => (
  <Panel
    title="Your data that it reads"
    actions={may("owner") && <Button onClick={() => bind(app, install.slots)}>Bind slots</Button>}
  >
    <Table
      label="Slots"
      rows={install.slots}
      columns={[
        { heading: "Slot", cell: (each) => each.slot },
        { heading: "Needs", cell: (each) => each.description ?? words(each.kind) },
        { heading: "Bound to", cell: (each) => each.source?.name },
        { heading: "State", cell: (each) => <State slot={each} install={install} /> },
      ]}
    />
    {install.asked.misfits.length > 0 && (
      <Padded>
        {install.asked.misfits.map(({ message, fails_runs }) => (
          <Notice key={message} tone={fails_runs ? "bad" : "unsure"}>
            {fails_runs ? `Every run would fail. ${message}` : message}
          </Notice>
        ))}
      </Padded>
    )}
  </Panel>
);
