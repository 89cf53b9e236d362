import { parse } from "../../../api/json.js";

/** An unsaved edit outlives a change of page, a reload and a new sign-in. Its `base` is the hash that it began from. */
export function keptEdit(app) {
  const key = `decisis.edit.${app.id}`;
  return {
    read: () => parse(sessionStorage.getItem(key) ?? "null"),
    write: (edit) => sessionStorage.setItem(key, JSON.stringify(edit)),
    drop: () => sessionStorage.removeItem(key),
  };
}
