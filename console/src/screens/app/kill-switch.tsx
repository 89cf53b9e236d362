import { refresh } from "../../address";
import { api } from "../../api/client";
import { may } from "../../api/session";
import { Button, type ButtonKind } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { toast } from "../../ui/toast";
import type { Entry } from "./app";

/** Stopping an app takes a lower tier than starting it. */
export function KillSwitch({ app, kind }: { app: Entry; kind?: ButtonKind }) {
  const turn = async (verb: "enable" | "disable") => {
    await api.post(`/v1/apps/{app_id}/${verb}`, { app_id: app.id });
    toast(`${app.display_name} is ${verb}d.`);
    refresh();
  };
  const confirm = () =>
    ask({
      title: `Disable ${app.display_name}?`,
      body: (
        <p>
          Its triggers stop, queued runs and open tasks are cancelled, and its reviews cannot be resolved.
          Only an owner can enable it again.
        </p>
      ),
      verb: "Disable",
      kind: "danger",
      act: () => turn("disable"),
    });
  const offered = app.enabled ? may("operate") : may("configure") && app.version !== null;
  const verb = app.enabled ? "Disable" : "Enable";
  if (!offered) return null;
  return (
    <Button
      kind={kind}
      icon="power"
      name={`${verb} ${app.display_name}`}
      onClick={app.enabled ? confirm : () => turn("enable")}
    >
      {verb}
    </Button>
  );
}
