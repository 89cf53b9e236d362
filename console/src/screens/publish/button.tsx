import { usePlace } from "../../address";
import type { App } from "../app/app";

/** It leads to the page that shows what publishing would do. */
export function PublishButton({ app }: { app: App }) {
  const isThere = usePlace().rest[1] === "publish";
  return app.editable && app.draft && !isThere ? (
    <a class="button primary" href={`${app.href}/publish`}>
      Publish draft {app.draft.version}
    </a>
  ) : null;
}
