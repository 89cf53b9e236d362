// Starting a run from typed values, a file or both.

import { api } from "../../api/client";
import { isObject, type JsonObject } from "../../api/json";
import { upload } from "../../api/upload";
import type { Run } from "../run/run";
import { parseJson } from "../values/entries";

const MOST_IN_BODY = 3 * 2 ** 20;

export interface Order {
  appId: string;
  version: number;
  live: boolean;
  input: JsonObject;
  file?: File;
  /** The same for each try, so that a live run whose answer was lost is not made twice. */
  idempotencyKey: string;
}

export async function startRun(order: Order, onProgress: (uploaded: number) => void): Promise<Run> {
  const { appId: app_id, input, file } = order;
  const options = {
    app_id,
    dry_run: !order.live,
    version: order.version,
    idempotency_key: order.live ? order.idempotencyKey : null,
    file_name: file?.name.slice(-255),
  };
  const route = "/v1/apps/{app_id}/runs";
  if (!file) return api.post(route, options, { input });
  if (file.size === 0) throw new Error(`${file.name} is empty.`);
  const document = /\.json$/i.test(file.name) && parseJson(await file.text(), file.name);
  if (isObject(document)) return api.post(route, options, { input: { ...document, ...input } });
  if (file.size <= MOST_IN_BODY && Object.keys(input).length === 0) return api.post(route, options, file);
  return api.post(route, options, { input, upload_id: await upload(file, onProgress) });
}
