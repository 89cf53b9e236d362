import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useMemo, useRef, useState } from "preact/hooks";
import { setQuery, useQuery } from "../../address";
import { parseNumber } from "../../api/json";
import { attempt, Segments } from "../../ui/fields";
import { useKept } from "../../ui/kept";
import { Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty } from "../../ui/states";
import { toast } from "../../ui/toast";
import type { App } from "../app/app";
import type { Content } from "../rules/content";
import { optionsOf } from "../rules/wording";
import { vocabularyOf } from "./builder/vocabulary";
import { JsonBox } from "./code/json-box";
import { AdvancedPart } from "./parts/advanced";
import { Cards, cardQuery } from "./parts/cards";
import { DataPart } from "./parts/data";
import { NamedFormulas } from "./parts/named-formulas";
import { Parameters } from "./parts/parameters";
import { ResultsPart } from "./parts/results";
import { SafeguardsPart } from "./parts/safeguards";
import { Sample, sampleKey } from "./sample";
import { SaveBar } from "./save-bar";
import { type Editor, EditorContext, useEditor, type Wanted } from "./state/editor";
import { type Part, placeOf } from "./state/problems";
import { save } from "./state/saving";
import { loadStored, type Stored } from "./state/stored";
import { unsettled } from "./state/unsettled";
import { type SampleFile, useChecks } from "./state/use-checks";
import { useDraft } from "./state/use-draft";
import { TablesPart, tableQuery } from "./tables/part";
import "./edit.css";

const PARTS: Record<Part, string> = {
  rules: "Cards",
  tables: "Tables",
  data: "Data",
  results: "Results",
  safeguards: "Safeguards",
  advanced: "Advanced",
  json: "JSON",
};

export function EditTab({ app }: { app: App }) {
  const stored = useLoad((signal) => loadStored(app, signal), [app.id, app.working?.content_hash]);
  return (
    <Loaded of={{ ...stored, loading: false }}>{(loaded) => <Editing app={app} loaded={loaded} />}</Loaded>
  );
}

function Editing({ app, loaded }: { app: App; loaded: Stored }) {
  const query = useQuery();
  const part = Object.hasOwn(PARTS, query.part ?? "") ? (query.part as Part) : "rules";
  const draft = useDraft(app.id, loaded);
  const [file, setFile] = useKept<SampleFile | null>(sampleKey(app.id), null);
  const checks = useChecks(app.id, draft, file);
  const content = draft.draft as Content;
  const vocabulary = useMemo(
    () =>
      attempt(() => vocabularyOf(content, checks.profiles, loaded.content as Content)).value ?? {
        terms: [],
        lookups: [],
      },
    [content, checks.profiles],
  );
  const [wanted, setWanted] = useState<Wanted>();
  const element = useRef<HTMLDivElement>(null);

  function reveal({ path, line, column }: Wanted) {
    if (!element.current?.isConnected) {
      const link = { href: `${app.href}/edit`, label: "Back to the editor" };
      return toast(`Your changes to ${app.display_name} have a problem, and were not saved.`, "bad", link);
    }
    const staysInJson = part === "json" && !draft.open.length;
    setQuery(
      { part: staysInJson ? part : placeOf(path, content).part, ...cardQuery(path), ...tableQuery(path) },
      { replace: true },
    );
    setWanted({ path, line, column });
  }

  // Sweep links here with a value to try.
  useEffect(() => {
    const value = attempt(() => parseNumber(query.value ?? "", "")).value;
    if (!query.param || value === undefined) return;
    draft.set(["logic", "params", query.param], value);
    setQuery({ param: null, value: null }, { replace: true });
    reveal({ path: `logic.params.${query.param}` });
  }, [query.param, query.value]);

  const editor: Editor = { ...draft, app, content, checks, vocabulary, setSample: setFile, wanted, reveal };
  const sample = <Sample file={file} />;
  return (
    <EditorContext.Provider value={editor}>
      <div ref={element} class="stack editor">
        <Segments
          label="Part of the app"
          options={optionsOf(PARTS)}
          value={part}
          onChange={(next) => setQuery({ part: next })}
        />
        <FormsOrAdvice key={part} isJson={part === "json"}>
          {part === "rules" && <RulesPart sample={sample} />}
          {part === "tables" && <TablesPart />}
          {part === "data" && <DataPart />}
          {part === "results" && <ResultsPart />}
          {part === "safeguards" && <SafeguardsPart />}
          {part === "advanced" && <AdvancedPart />}
          {part === "json" && <JsonPart />}
        </FormsOrAdvice>
        <SaveBar save={() => save(editor)} />
      </div>
    </EditorContext.Provider>
  );
}

const RulesPart = ({ sample }: { sample: ComponentChildren }) => (
  <div class="columns">
    <div class="stack">
      <Cards />
      <NamedFormulas of="let" />
    </div>
    <div class="stack">
      {sample}
      <Parameters />
    </div>
  </div>
);

function JsonPart() {
  const { open } = useEditor();
  return (
    <Panel>
      {open.some(({ path }) => path) ? (
        <Empty title="Some of your changes are not finished">
          They have no JSON yet. Finish them first: they are listed below.
        </Empty>
      ) : (
        <Padded>
          <JsonBox path={[]} label="Content as JSON" />
        </Padded>
      )}
    </Panel>
  );
}

/** JSON can be typed into shapes that no form can show. */
function FormsOrAdvice({ isJson, children }: { isJson: boolean; children: ComponentChildren }) {
  const { draft, checks } = useEditor();
  const [failure, retry] = useErrorBoundary();
  useEffect(() => failure && retry(), [draft]);
  const checked = checks.validation.data;
  if (failure && checked?.content === draft && checked.isValid) throw failure;
  if (!failure && (isJson || !unsettled(draft))) return children;
  return (
    <Panel>
      <Empty title="The forms cannot show this content">
        Mend it under JSON. Nothing that you typed is lost.
      </Empty>
    </Panel>
  );
}
