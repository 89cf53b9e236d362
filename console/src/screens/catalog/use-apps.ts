import { api } from "../../api/client";
import { type Load, useLoad } from "../../ui/load";
import type { Entry } from "../app/app";

/** The workspace's apps, by name. */
export async function loadApps(signal?: AbortSignal): Promise<Entry[]> {
  const { apps } = await api.get("/v1/apps", {}, { signal });
  return apps.sort((a, b) => a.display_name.localeCompare(b.display_name));
}

export const useApps = (): Load<Entry[]> => useLoad(loadApps);

export const appName = (apps: Entry[] | undefined, id: string | null | undefined): string | undefined =>
  apps?.find((app) => app.id === id)?.display_name;
