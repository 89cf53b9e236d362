import { path } from "../../address.js";
import { get } from "../../api/client.js";
import { may } from "../../api/session.js";
import { badge, tag } from "../../ui/badges.js";
import { pageHead, tabbed } from "../../ui/layout.js";
import { load } from "../../ui/states.js";
import { acceptanceTab } from "./acceptance.js";
import { candidatesTab } from "./candidates.js";
import { diffTab } from "./diff.js";
import { editorTab } from "./editor/tab.js";
import { installTab } from "./install.js";
import { publishButton } from "./publish.js";
import { rulesTab } from "./rules.js";
import { runsTab } from "./runs.js";
import { sweepTab } from "./sweep.js";
import { killSwitch } from "./switch.js";
import { versionsTab } from "./versions.js";

/** The catalog's entry with what every tab needs: its addresses, its two logics, and any version's content. */
async function open(id) {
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

export async function appPage(id, wanted, query) {
  const app = await open(id);
  const tab = (label, view) => ({ label, view: () => load(() => view(app, query)) });
  const replayable = may("operate") && app.mode !== "external";
  return [
    pageHead({
      back: { href: "#/apps", label: "Apps" },
      title: app.display_name,
      beside: [
        badge(app.enabled ? "enabled" : "disabled"),
        app.active && tag(app.active.label),
        app.draft && badge("draft", app.draft.label),
      ],
      about: app.description,
      actions: [killSwitch(app), publishButton(app)],
    }),
    tabbed(
      app.href,
      {
        install: app.source === "hosted" && tab("Install", installTab),
        rules: tab("Rules", rulesTab),
        edit: app.editable && tab("Edit", editorTab),
        runs: tab("Runs", runsTab),
        acceptance: tab("Acceptance", acceptanceTab),
        diff: replayable && tab("Verdict diff", diffTab),
        sweep: replayable && tab("Sweep", sweepTab),
        suggestions: tab("Suggestions", candidatesTab),
        versions: tab("Versions", versionsTab),
      },
      wanted,
    ),
  ];
}
