// A hosted app: what its publisher's manifest asks for, and the owner's approval of it.

import { refresh } from "../../address";
import { api } from "../../api/client";
import { may } from "../../api/session";
import { Button } from "../../ui/button";
import { Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty, Notice } from "../../ui/states";
import type { App } from "../app/app";
import { loadInstall, waitsForApproval } from "./install";
import { Request } from "./request";
import { Slots } from "./slots";
import { Standing } from "./standing";

const NotInstalled = ({ app }: { app: App }) => (
  <Panel>
    <Empty
      title="Not installed"
      action={
        may("configure") && (
          <Button
            kind="primary"
            onClick={() => api.post("/v1/apps/{app_id}/install", { app_id: app.id }).then(refresh)}
          >
            Begin the install
          </Button>
        )
      }
    >
      A hosted app has no rights until an owner has approved what its manifest asks.
    </Empty>
  </Panel>
);

function Installed({ app }: { app: App }) {
  const load = useLoad((signal) => loadInstall(app.id, signal));
  return (
    <Loaded of={load}>
      {(install) =>
        install ? (
          <>
            <Notice tone="busy">
              This app's rules come from its publisher, so they cannot be edited here.
            </Notice>
            {install.slots.length > 0 && <Slots app={app} install={install} />}
            {waitsForApproval(install) && <Request app={app} install={install} />}
            <Standing app={app} install={install} />
          </>
        ) : (
          <NotInstalled app={app} />
        )
      }
    </Loaded>
  );
}

export const InstallTab = ({ app }: { app: App }) =>
  app.install_status ? <Installed app={app} /> : <NotInstalled app={app} />;
