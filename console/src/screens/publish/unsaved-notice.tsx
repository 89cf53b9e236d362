import { Notice } from "../../ui/states";
import type { App } from "../app/app";
import { unsavedEdit } from "../edit/kept-edit";

export const UnsavedNotice = ({ app }: { app: App }) =>
  unsavedEdit(app.id) ? (
    <Notice tone="unsure">
      <p>
        Your unsaved edits are not included here. <a href={`${app.href}/edit`}>Save them first</a>.
      </p>
    </Notice>
  ) : null;
