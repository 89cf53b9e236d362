import { path, refresh } from "../../address";
import { api } from "../../api/client";
import { may } from "../../api/session";
import { Button } from "../../ui/button";
import { words } from "../../ui/format";
import type { Entry } from "../app/app";
import { AppState } from "../app/app-state";
import { KillSwitch } from "../app/kill-switch";

function Pin({ app }: { app: Entry }) {
  const verb = app.nav_pinned ? "unpin" : "pin";
  return (
    <Button
      icon="pin"
      bare
      class={app.nav_pinned ? "pinned" : undefined}
      onClick={() => api.post(`/v1/apps/{app_id}/${verb}`, { app_id: app.id }).then(refresh)}
    >
      {words(verb)} {app.display_name}
    </Button>
  );
}

export const Tile = ({ app }: { app: Entry }) => (
  <li class="panel tile">
    <div class="spread">
      <h2>
        <a href={path`#/apps/${app.id}`}>{app.display_name}</a>
      </h2>
      {may("operate") && <Pin app={app} />}
    </div>
    <p class="muted">{app.description ?? app.slug}</p>
    <footer class="spread">
      <div class="row">
        <AppState app={app} />
        <span class="muted">
          {app.version ? `Version ${app.version}` : "Not published"} · {words(app.mode)}
        </span>
      </div>
      <KillSwitch app={app} kind="quiet" />
    </footer>
  </li>
);
