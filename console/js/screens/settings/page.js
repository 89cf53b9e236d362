import { may, session } from "../../api/session.js";
import { pageHead, tabbed } from "../../ui/layout.js";
import { load } from "../../ui/states.js";
import { grantsTab } from "./grants.js";
import { keysTab } from "./keys.js";
import { membersTab } from "./members.js";
import { webhooksTab } from "./webhooks.js";

export function settingsPage(wanted, query) {
  const { workspaces, workspace_id } = session.me;
  const tab = (label, view) => ({ label, view: () => load(() => view(query)) });
  return [
    pageHead({
      title: "Settings",
      about: `Workspace: ${workspaces.find(({ id }) => id === workspace_id).name}`,
    }),
    tabbed(
      "#/settings",
      {
        members: tab("Members", membersTab),
        keys: may("owner") && tab("Keys", keysTab),
        grants: may("owner") && tab("Grants", grantsTab),
        webhooks: may("configure") && tab("Webhooks", webhooksTab),
      },
      wanted,
    ),
  ];
}
