import { may, session } from "../../api/session";
import { PageHead, Tabs } from "../../ui/layout";
import { ErasureTab } from "../erasure/tab";
import { RetentionTab } from "../retention/tab";
import { DeliveryTab } from "./delivery";
import { GrantsTab } from "./grants";
import { KeysTab } from "./keys";
import { MembersTab } from "./members";
import { OAuthClientsTab } from "./oauth-clients";
import { TeamsTab } from "./teams";
import { WebhooksTab } from "./webhooks";

export function SettingsPage({ tab, id }: { tab?: string; id?: string }) {
  const workspace = session.me?.workspaces.find((each) => each.id === session.me?.workspace_id);
  return (
    <>
      <PageHead title="Settings" about={workspace && `Workspace: ${workspace.name}`} />
      <Tabs
        base="#/settings"
        current={tab}
        tabs={{
          members: { label: "Members", view: () => <MembersTab /> },
          teams: { label: "Review teams", view: () => <TeamsTab /> },
          keys: may("owner") && { label: "Keys", view: () => <KeysTab /> },
          grants: may("owner") && { label: "Grants", view: () => <GrantsTab /> },
          oauth: may("owner") && { label: "OAuth clients", view: () => <OAuthClientsTab /> },
          webhooks: may("configure") && { label: "Webhooks", view: () => <WebhooksTab id={id} /> },
          delivery: may("configure") && { label: "Delivery", view: () => <DeliveryTab id={id} /> },
          retention: { label: "Retention", view: () => <RetentionTab /> },
          erasure: may("owner") && { label: "Erasure", view: () => <ErasureTab id={id} /> },
        }}
      />
    </>
  );
}
