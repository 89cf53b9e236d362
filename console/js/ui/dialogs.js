import { button, form, submit } from "./controls.js";
import { h, newId } from "./dom.js";
import { toast } from "./toast.js";

function open(selector, title, ...content) {
  const id = newId();
  const dialog = h(
    selector,
    { "aria-labelledby": id, onclose: () => dialog.remove() },
    h(
      "header",
      h("h2", { id }, title),
      button("Close", () => dialog.close(), { icon: "cross", bare: true }),
    ),
    content,
  );
  for (const event of ["hashchange", "decisis:expired"])
    addEventListener(event, () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input, select, textarea")?.focus();
  return dialog;
}

export const drawer = (title, ...content) => open("dialog.drawer", title, h("div.stack", content));

/** A form in a dialog, which closes once `act` has succeeded. */
export function ask({ title, body, verb, kind, act }) {
  const actAndClose = async (values) => {
    await act(values);
    dialog.close();
  };
  const dialog = open(
    "dialog",
    title,
    form(
      "stack",
      actAndClose,
      body,
      h(
        "footer",
        button("Cancel", () => dialog.close()),
        submit(verb, kind),
      ),
    ),
  );
}

export function revealOnce(title, secrets) {
  const copy = (secret) => async () => {
    await navigator.clipboard.writeText(secret);
    toast("Copied.");
  };
  const dialog = open(
    "dialog",
    title,
    h(
      "div.stack",
      h("p", "Copy it now and keep it safe. It is not shown again."),
      Object.entries(secrets).map(([name, secret]) =>
        h(
          "div.field",
          h("span.label", name),
          h("div.secret", h("code", secret), button("Copy", copy(secret), { name: `Copy ${name}` })),
        ),
      ),
      h(
        "footer",
        button("Done", () => dialog.close(), { kind: "primary" }),
      ),
    ),
  );
}
