import { useRef, useState } from "preact/hooks";
import type { JsonObject } from "../../api/json";
import { Button } from "../../ui/button";
import { FileDrop } from "../../ui/file-drop";
import { useKept } from "../../ui/kept";
import { Warnings } from "../../ui/states";
import { importModel, isSheet, SheetOptions } from "../edit/model-import";
import { USUAL_GATE } from "../edit/usual-gate";
import type { Content } from "../rules/content";
import { ContentView } from "../rules/content-view";
import { Naming } from "./naming";

interface Model {
  file: string;
  name: string;
  content: JsonObject;
  warnings: string[];
}

export function FromModel() {
  const [model, setModel] = useKept<Model | null>("new-app.model", null);
  const options = useRef<HTMLFormElement>(null);
  const [taken, setTaken] = useState<File>();

  async function take(file: File) {
    const { manifest, warnings } = await importModel(
      file,
      file.name,
      new FormData(options.current ?? undefined),
    );
    const { slug: _, display_name, ...content } = manifest as JsonObject;
    setTaken(file);
    setModel({ file: file.name, name: String(display_name), content, warnings });
  }

  const part = (model?.content as Content | undefined)?.logic?.tables ? "tables" : "results";
  const again = model && taken && isSheet(taken.name) ? () => take(taken) : undefined;
  return (
    <>
      {model ? (
        <div class="stack">
          <div class="spread">
            <p>
              <strong>{model.file}</strong> became the rules below.
            </p>
            <Button onClick={() => setModel(null)}>Choose another file</Button>
          </div>
          <Warnings texts={model.warnings} />
        </div>
      ) : (
        <FileDrop
          label="File of rules"
          title="Drop a file of rules"
          hint="A decision table in Excel or CSV, a DMN model, or a GoRules (JDM) graph. It becomes an app that you can edit."
          onFile={take}
        />
      )}
      <form ref={options} hidden={model !== null && !again} onSubmit={(event) => event.preventDefault()}>
        <SheetOptions>
          {again && (
            <div class="row">
              <Button onClick={again}>Read it again</Button>
            </div>
          )}
        </SheetOptions>
      </form>
      {model && (
        <>
          <Naming
            proposed={model.name}
            content={() => model.content}
            onCreated={() => setModel(null)}
            part={part}
          />
          <ContentView content={{ ...model.content, gate: USUAL_GATE }} />
        </>
      )}
    </>
  );
}
