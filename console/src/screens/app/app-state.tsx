import { Badge } from "../../ui/badges";
import type { Entry } from "./app";

/** Whether it takes live runs, and if not, why. */
export function AppState({ app }: { app: Entry }) {
  if (app.install_status === "suspended") return <Badge state="suspended" tone="unsure" />;
  if (app.install_status === "pending_approval")
    return <Badge state="pending_approval" label="Waits for approval" />;
  if (app.source === "hosted" && !app.install_status) return <Badge state="not_installed" />;
  return <Badge state={app.enabled ? "enabled" : "disabled"} />;
}
