import { api, type Schema } from "../../api/client";
import type { App } from "../app/app";

export const loadVersion = (app: App, version: number, signal?: AbortSignal) =>
  api.get("/v1/apps/{app_id}/versions/{version}", { app_id: app.id, version }, { signal });

export const nameOf = ({ version, status }: Pick<Schema<"VersionView">, "version" | "status">): string =>
  `${status === "draft" ? "Draft" : "Version"} ${version}`;
