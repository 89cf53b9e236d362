import { acceptanceTab } from "./screens/app/acceptance.js";
import { candidatesTab } from "./screens/app/candidates.js";
import { diffTab } from "./screens/app/diff.js";
import { editorTab } from "./screens/app/editor/tab.js";
import { installTab } from "./screens/app/install.js";
import { open } from "./screens/app/page.js";
import { publishButton } from "./screens/app/publish.js";
import { rulesTab } from "./screens/app/rules.js";
import { runsTab } from "./screens/app/runs.js";
import { sweepTab } from "./screens/app/sweep.js";
import { versionsTab } from "./screens/app/versions.js";
import { catalog } from "./screens/catalog.js";
import { inbox } from "./screens/reviews/inbox.js";
import { runPage } from "./screens/run/page.js";
import { settingsPage } from "./screens/settings/page.js";
import { fill } from "./ui/dom.js";
import { refused } from "./ui/states.js";

const OF_AN_APP = {
  acceptance: acceptanceTab,
  suggestions: candidatesTab,
  diff: diffTab,
  edit: editorTab,
  install: installTab,
  publish: publishButton,
  rules: rulesTab,
  runs: runsTab,
  sweep: sweepTab,
  versions: versionsTab,
};

async function draw(screen, id, { rest, query }) {
  if (screen === "catalog") return catalog();
  if (screen === "run") return runPage(id, rest[1], query);
  if (screen === "reviews") return inbox(rest[0], query);
  if (screen === "settings") return settingsPage(rest[0], query);
  return OF_AN_APP[screen](await open(id), query);
}

export async function mount(host, screen, id, place) {
  const turn = (host.turn = {});
  host.ariaBusy = "true";
  // The screen may be about to give way to another.
  await new Promise(setTimeout);
  if (!host.isConnected) return;
  const content = await draw(screen, id, place).catch((error) => screen !== "publish" && refused(error));
  if (turn !== host.turn) return;
  fill(host, content).ariaBusy = null;
}
