import { api, isRefusal, type Schema } from "../../../api/client";
import type { Json, JsonObject } from "../../../api/json";
import { messageOf } from "../../../ui/toast";
import type { Editor } from "./editor";
import { placeOf } from "./problems";
import { allUnsettled } from "./unsettled";

type Rewrite = Omit<Schema<"RewriteRequest">, "content">;

/** Has the server change every expression of the draft. One Undo takes it back. */
export async function rewrite({ settled, change, content }: Editor, asked: Rewrite): Promise<void> {
  const draft = await settled();
  const [open] = allUnsettled(draft);
  if (open) throw new Error(`${placeOf(open.path, content).place} is not finished. Finish it first.`);
  try {
    const answer = await api.post("/v1/rewrites", {}, { ...asked, content: draft as JsonObject });
    change(() => answer.content as Json);
  } catch (error) {
    const { path, errors } = isRefusal(error)
      ? (error.details as { path?: string; errors?: { path: string }[] })
      : {};
    const at = path ?? errors?.[0]?.path;
    throw at ? new Error(`${placeOf(at, content).place}: ${messageOf(error)}`) : error;
  }
}
