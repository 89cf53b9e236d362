import type { ComponentChildren } from "preact";
import { refresh } from "../address";
import { Button } from "./button";
import { ask } from "./dialogs";

interface RemovalProps {
  verb: string;
  name: string;
  remove: () => Promise<unknown>;
  after?: () => void;
  /** What will follow from it. */
  children: ComponentChildren;
}

/** A button that removes something, once the person has read what follows from that. */
export function Removal({ verb, name, remove, after = refresh, children }: RemovalProps) {
  const confirm = () =>
    ask({
      title: `${verb} ${name}?`,
      body: children,
      verb,
      kind: "danger",
      act: () => remove().then(after),
    });
  return (
    <Button kind="quiet" name={`${verb} ${name}`} onClick={confirm}>
      {verb}
    </Button>
  );
}
