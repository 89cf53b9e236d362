// What does not stop a draft, and should be known before it is published.

import type { Schema } from "../../api/client";
import { Notice, Warnings } from "../../ui/states";
import type { App } from "../app/app";

const UNPINNED = /pins no `version`, so new rows of the table '(.*)' will decide/s;

interface CautionsProps {
  app: App;
  readiness: Schema<"Readiness">;
  casesAreGated: boolean;
}

/** Without what the obstacles or the gate tell already. */
export function Cautions({ app, readiness: { warnings, findings, cases }, casesAreGated }: CautionsProps) {
  const unpinned = warnings.flatMap((text) => UNPINNED.exec(text)?.[1] ?? []);
  const isTold = (text: string) =>
    UNPINNED.test(text) || text.includes("is pending:") || findings.some(({ message }) => message === text);
  const all = [...(casesAreGated ? [] : (cases?.warnings ?? [])), ...warnings];
  return (
    <>
      <Warnings texts={all.filter((text) => !isTold(text))} />
      {unpinned.length > 0 && (
        <Notice tone="unsure">
          <p>
            A new upload of {unpinned.map((name) => `“${name}”`).join(" or ")} will decide at once, without
            passing the gate. <a href={`${app.href}/edit?part=data`}>Name a version of the table</a> to
            prevent that.
          </p>
        </Notice>
      )}
    </>
  );
}
