import type { Schema } from "../../api/client";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { textOf } from "../../ui/form";
import { NameField, namesInUse, newName } from "./names";
import { useEditor } from "./state/editor";
import { rewrite } from "./state/rewriting";

type RenameProps = Omit<Schema<"Rename">, "to"> & { onRenamed?: (to: string) => void };

export function Rename({ onRenamed, ...named }: RenameProps) {
  const editor = useEditor();
  const { kind, name } = named;
  async function act(values: FormData) {
    const typed = textOf(values, "name");
    if (typed === name) return;
    const to = newName(typed, kind === "let" || kind === "table" ? namesInUse(editor.content) : []);
    await rewrite(editor, { rename: { ...named, to } });
    onRenamed?.(to);
  }
  const body = (
    <>
      <NameField current={name} />
      <p class="muted">
        Every rule that uses it follows, and decides as before.
        {kind === "field" && " It goes on reading the same column of your files."}
      </p>
    </>
  );
  return (
    <Button onClick={() => ask({ title: `Rename ${name}`, verb: "Rename", body, act })} icon="edit" bare>
      {`Rename ${name}`}
    </Button>
  );
}
