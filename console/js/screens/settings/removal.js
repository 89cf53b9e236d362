import { refresh } from "../../address.js";
import { remove } from "../../api/client.js";
import { button } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";

/** A button that deletes what is at `address`, once the person has read the `effect`. */
export function removal(verb, name, effect, address) {
  const confirm = () =>
    ask({
      title: `${verb} ${name}?`,
      body: h("p", effect),
      verb,
      kind: "danger",
      act: () => remove(address).then(refresh),
    });
  return button(verb, confirm, { kind: "quiet", name: `${verb} ${name}` });
}
