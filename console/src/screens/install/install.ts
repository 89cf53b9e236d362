import { refresh } from "../../address";
import { api, isRefusal, type Schema } from "../../api/client";
import type { JsonObject } from "../../api/json";
import { revealOnce } from "../../ui/dialogs";
import { plainly } from "../../ui/plainly";
import { toast } from "../../ui/toast";

export interface Install extends Schema<"InstallView"> {
  /** What an approval would put in force. */
  asked: Schema<"CheckedDiff">;
  content: JsonObject;
  activeContent: JsonObject | null;
}

/** Null once it has been uninstalled. */
export async function loadInstall(app_id: string, signal: AbortSignal): Promise<Install | null> {
  const contentOf = async (version: number) =>
    (await api.get("/v1/apps/{app_id}/versions/{version}", { app_id, version }, { signal }))
      .content as JsonObject;
  const view = await api
    .get("/v1/apps/{app_id}/install", { app_id }, { signal })
    .catch((error) => (isRefusal(error, 404) ? null : Promise.reject(error)));
  if (!view) return null;
  const [asked, content, activeContent] = await Promise.all([
    api.get("/v1/apps/{app_id}/install/diff", { app_id, version: view.version }, { signal }),
    contentOf(view.version),
    view.active_version ? contentOf(view.active_version) : null,
  ]);
  return { ...view, asked, content, activeContent };
}

export const waitsForApproval = ({ asked, active_version }: Install): boolean =>
  asked.needs_approval || asked.version !== active_version || asked.unbound.length > 0;

export function showOutcome({ service_key, signing_secret, warnings }: Schema<"InstallWithSecrets">): void {
  refresh();
  if (warnings.length) toast(warnings.map(plainly).join(" "), "unsure");
  const secrets = {
    ...(service_key && { "Service key": service_key }),
    ...(signing_secret && { "Signing secret": signing_secret }),
  };
  if (service_key || signing_secret) revealOnce("For the app's publisher", secrets);
}
