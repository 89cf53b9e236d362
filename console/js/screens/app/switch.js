import { path, refresh } from "../../address.js";
import { post } from "../../api/client.js";
import { may } from "../../api/session.js";
import { button } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";

/** Stopping an app takes a lower tier than starting it. */
export function killSwitch(app, kind) {
  const turn = async (verb) => {
    await post(path`/v1/apps/${app.id}/${verb}`);
    toast(`${app.display_name} is ${verb}d.`);
    refresh();
  };
  const confirm = () =>
    ask({
      title: `Disable ${app.display_name}?`,
      body: h(
        "p",
        "Its triggers stop, queued runs and open tasks are cancelled, and its reviews cannot be resolved. Only an owner can enable it again.",
      ),
      verb: "Disable",
      kind: "danger",
      act: () => turn("disable"),
    });
  const look = (verb) => ({ kind, icon: "power", name: `${verb} ${app.display_name}` });
  if (app.enabled) return may("operate") && button("Disable", confirm, look("Disable"));
  return may("configure") && app.version !== null && button("Enable", () => turn("enable"), look("Enable"));
}
