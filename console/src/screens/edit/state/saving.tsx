import { refresh } from "../../../address";
import { api, isRefusal } from "../../../api/client";
import type { JsonObject } from "../../../api/json";
import { ask } from "../../../ui/dialogs";
import { messageOf, toast } from "../../../ui/toast";
import { Changes } from "../../publish/changes";
import type { Editor } from "./editor";
import { loadStored } from "./stored";
import { allUnsettled } from "./unsettled";
import { validate } from "./use-checks";

/** The draft as content. If it has a problem, the user is taken there instead. */
export async function readyContent({ settled, reveal }: Editor): Promise<JsonObject | undefined> {
  const content = await settled();
  const [problem] = allUnsettled(content).length ? allUnsettled(content) : (await validate(content)).problems;
  if (!problem) return content as JsonObject;
  reveal(problem);
}

async function store({ app, saved }: Editor, content: JsonObject, base: string | null): Promise<void> {
  const headers = base ? { "if-match": `"${base}"` } : undefined;
  const draft = await api.patch("/v1/apps/{app_id}", { app_id: app.id }, { content }, { headers });
  saved(content, draft.content_hash);
  const link =
    app.active && app.mode !== "external" ? { href: `${app.href}/diff`, label: "See its impact" } : undefined;
  toast(`Saved as draft ${draft.version}.`, "good", link);
  refresh();
}

export async function save(editor: Editor): Promise<void> {
  const content = await readyContent(editor);
  if (!content) return;
  try {
    await store(editor, content, editor.base());
  } catch (error) {
    if (!isRefusal(error, "draft_changed")) {
      throw new Error(
        `The draft of ${editor.app.display_name} was not saved, and your changes are kept. ${messageOf(error)}`,
      );
    }
    await offerToReplace(editor, content);
  }
}

async function offerToReplace(editor: Editor, content: JsonObject): Promise<void> {
  refresh();
  const theirs = await loadStored(editor.app);
  ask({
    title: "The draft has changed",
    body: (
      <>
        <p>
          Someone saved {editor.app.display_name} after you began, so your changes are not saved yet. To start
          from their draft, cancel and choose Discard. Replacing it with yours changes this:
        </p>
        <Changes before={theirs.content} after={content} />
      </>
    ),
    verb: "Replace their draft",
    kind: "danger",
    act: () => store(editor, content, theirs.hash),
  });
}
