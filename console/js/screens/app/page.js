import { path } from "../../address.js";
import { get } from "../../api/client.js";
import { may } from "../../api/session.js";

/** The catalog's entry with what every tab needs: its addresses, its two logics, and any version's content. */
export async function open(id) {
  const api = path`/v1/apps/${id}`;
  const [entry, { draft, active }] = await Promise.all([get(api), get(`${api}/logic`)]);
  const contentOf = async (version) => (await get(`${api}/versions/${version}`)).content;
  const editable = may("configure") && entry.source !== "hosted";
  if (draft) draft.label = `Draft ${draft.version}`;
  if (active) active.label = `Version ${active.version}`;
  return {
    ...entry,
    api,
    href: path`#/apps/${entry.id}`,
    draft,
    active,
    working: draft ?? active,
    editable,
    contentOf,
  };
}
