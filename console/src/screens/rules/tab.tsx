import { refresh, setQuery, useQuery } from "../../address";
import { api } from "../../api/client";
import { Button } from "../../ui/button";
import { Segments } from "../../ui/fields";
import { plural } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty } from "../../ui/states";
import { toast } from "../../ui/toast";
import type { App, Logic } from "../app/app";
import { ContentView } from "./content-view";

export function RulesTab({ app }: { app: App }) {
  const shown = (useQuery().version === "draft" && app.draft) || app.active || app.draft;
  if (!shown && app.source === "hosted") {
    return (
      <Panel>
        <Empty title="Its rules wait for approval">
          Read them under <a href={`${app.href}/install`}>Install</a>.
        </Empty>
      </Panel>
    );
  }
  if (!shown) {
    const start = app.editable && (
      <a class="button primary" href={`${app.href}/edit`}>
        Write the first card
      </a>
    );
    return (
      <Panel>
        <Empty title="No rules yet" action={start}>
          A card is one sentence and the condition behind it.
        </Empty>
      </Panel>
    );
  }
  return (
    <>
      {app.active && app.draft && (
        <Segments
          label="Version shown"
          options={[
            ["active", "Active"],
            ["draft", "Draft"],
          ]}
          value={shown === app.draft ? "draft" : "active"}
          onChange={(version) => setQuery({ version })}
        />
      )}
      <Version app={app} logic={shown} />
    </>
  );
}

function Version({ app, logic }: { app: App; logic: Logic }) {
  const place = { app_id: app.id, version: logic.version };
  const version = useLoad(
    (signal) => api.get("/v1/apps/{app_id}/versions/{version}", place, { signal }),
    [app.id, logic.content_hash],
  );
  const hasPending = logic === app.draft && logic.cards.some(({ state }) => state === "pending");
  const actions = app.editable && hasPending && (
    <Button onClick={() => writePendingCards(app.id)}>Have the model write pending cards</Button>
  );
  return <Loaded of={version}>{({ content }) => <ContentView content={content} actions={actions} />}</Loaded>;
}

async function writePendingCards(app_id: string): Promise<void> {
  const { compiled, uncompiled } = await api.post("/v1/apps/{app_id}/logic/compile", { app_id });
  const left = uncompiled.map(({ card_id, message }) => `${card_id}: ${message}`);
  const done = `The model wrote ${plural(compiled.length, "condition")} into the draft.`;
  toast([done, ...left].join(" "), left.length ? "unsure" : "good");
  refresh();
}
