// Which small mistakes in the rules the cases would let through.

import { refresh } from "../../address";
import { api, isRefusal, type Schema } from "../../api/client";
import { Button } from "../../ui/button";
import { Drawer, openDialog } from "../../ui/dialogs";
import { count, plural } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Warnings } from "../../ui/states";
import type { App } from "../app/app";
import { CaseDialog } from "./case-dialog";
import { amend, Expected, nameOf } from "./cases";

function Survivor({ app, survivor }: { app: App; survivor: Schema<"Survivor"> }) {
  const { change, rule_id, suggested_case: proposed } = survivor;
  async function add() {
    try {
      await amend(app.id, { add: [proposed] });
      refresh();
    } catch (error) {
      if (!isRefusal(error, "case_exists")) throw error;
      openDialog((close) => <CaseDialog appId={app.id} proposed={proposed} onClose={close} />);
    }
  }
  return (
    <li class="card">
      <p class="sentence">{change}</p>
      <p class="hint">{String(app.working?.cards.find(({ id }) => id === rule_id)?.sentence || rule_id)}</p>
      <div class="spread">
        <div class="row">
          {nameOf(proposed)} would catch it, if this is right: <Expected of={proposed} />
        </div>
        <Button onClick={add}>Add as a case</Button>
      </div>
    </li>
  );
}

export function Strength({ app, onClose }: { app: App; onClose: () => void }) {
  const load = useLoad((signal) =>
    api.post("/v1/apps/{app_id}/acceptance/strength", { app_id: app.id }, {}, { signal }),
  );
  return (
    <Drawer title="Strength of the cases" onClose={onClose}>
      <Loaded of={load}>
        {({ caught, breaks, unobservable, warnings, survivors }) => (
          <>
            <p>
              The rules were broken in small ways, and the cases caught {count(caught)} of{" "}
              {plural(breaks, "break")}.{unobservable > 0 && ` ${count(unobservable)} changed no verdict.`}
            </p>
            <Warnings texts={warnings} />
            {survivors.length > 0 && (
              <Panel title="Not caught">
                <ul class="cards">
                  {survivors.map((each) => (
                    <Survivor key={`${each.rule_id} ${each.change}`} app={app} survivor={each} />
                  ))}
                </ul>
              </Panel>
            )}
          </>
        )}
      </Loaded>
    </Drawer>
  );
}
