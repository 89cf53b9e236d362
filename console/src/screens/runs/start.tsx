import { useState } from "preact/hooks";
import { go, path, refresh } from "../../address";
import { api, isRefusal } from "../../api/client";
import { Button, Submit } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { Segments } from "../../ui/fields";
import { FileDrop } from "../../ui/file-drop";
import { Form } from "../../ui/form";
import { useKept } from "../../ui/kept";
import { Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Notice } from "../../ui/states";
import { messageOf, toast } from "../../ui/toast";
import type { App, Logic } from "../app/app";
import { unsavedEdit } from "../edit/kept-edit";
import type { Content } from "../rules/content";
import { type Entry, type Typed, valuesOf } from "../values/entries";
import { EntryFields } from "../values/fields";
import { fileReads, inputEntries } from "./input";
import { type Order, startRun } from "./sending";

const AS_JSON: Entry = {
  path: [],
  label: "Input as JSON",
  kind: "json",
  hint: 'For example {"amount": 120.50}',
};

interface InputProps {
  app: App;
  logic: Logic;
  content: Content;
  live: boolean;
}

function Consequences({ logic, content, file }: InputProps & { file?: File }) {
  const acts = content.contract?.acts?.map((act) => `“${act.name}”`) ?? [];
  return (
    <>
      <p>
        {logic.label} decides {file ? file.name : "this"} for real. The run is sealed, and what the rules
        cannot settle goes to Reviews.
      </p>
      {acts.length > 0 && (
        <Notice tone="unsure">It fires {acts.join(", ")} where due. That cannot be undone.</Notice>
      )}
    </>
  );
}

function Input(props: InputProps) {
  const { app, logic, content, live } = props;
  const [typed, setTyped] = useKept<Typed>(`input.${app.id}`, {});
  const [asJson, setAsJson] = useKept(`input-as-json.${app.id}`, false);
  const [progress, setProgress] = useState<{ name: string; uploaded: number }>();
  const entries = asJson ? [AS_JSON] : inputEntries(content);
  const takesFile = fileReads(content).length === 1;

  async function send(order: Order) {
    const name = order.file?.name ?? "the values";
    const isHere = () => location.hash.startsWith(`${app.href}/runs`);
    try {
      setProgress({ name, uploaded: 1 });
      const run = await startRun(order, (uploaded) => setProgress({ name, uploaded }));
      const href = path`#/runs/${run.id}`;
      if (isHere()) go(href);
      else toast(`The run of ${name} has started.`, "good", { href, label: "Open it" });
    } catch (error) {
      const fate = isRefusal(error) && error.status < 500 ? "did not start" : "may not have started";
      throw isHere() ? error : new Error(`The run of ${name} ${fate}. ${messageOf(error)}`);
    } finally {
      setProgress(undefined);
    }
  }

  function begin(file?: File) {
    const input = valuesOf(entries, typed);
    const order = {
      appId: app.id,
      version: logic.version,
      live,
      input,
      file,
      idempotencyKey: crypto.randomUUID(),
    };
    if (!live) return send(order);
    return ask({
      title: "Decide for real?",
      body: <Consequences {...props} file={file} />,
      verb: "Decide for real",
      act: () => send(order).then(refresh),
    });
  }

  const toggle = (
    <Button kind="quiet" onClick={() => setAsJson(!asJson)}>
      {asJson ? "Leave JSON" : "Type JSON"}
    </Button>
  );
  const fields = <EntryFields entries={entries} typed={typed} onChange={setTyped} />;
  const form =
    takesFile && !asJson ? null : (
      <Form
        onSubmit={() => begin()}
        footer={
          <div class="row">
            <Submit>{live ? "Start a live run" : "Start a dry run"}</Submit>
            {toggle}
          </div>
        }
      >
        {entries.length > 0 && <div class={asJson ? undefined : "entries"}>{fields}</div>}
      </Form>
    );
  return (
    <>
      {form ?? (entries.length > 0 && <div class="entries">{fields}</div>)}
      {(takesFile || asJson) && (
        <FileDrop
          label={`File for a ${live ? "live" : "dry"} run`}
          title={takesFile ? "Drop a file" : "Or drop a JSON file"}
          hint={takesFile && "CSV, Excel or JSON, as it was exported."}
          onFile={begin}
        >
          {!form && toggle}
        </FileDrop>
      )}
      {app.editable && !content.logic?.subjects && !fileReads(content).length && (
        <p class="hint">
          This app decides one input at a time.{" "}
          <a href={`${app.href}/edit?part=data`}>Have it decide a file of rows</a>.
        </p>
      )}
      <div role="status" class="row">
        {progress && (
          <>
            <progress aria-label="Progress" {...(progress.uploaded < 1 && { value: progress.uploaded })} />
            {progress.uploaded < 1 ? "Uploading" : "Deciding"} {progress.name}…
          </>
        )}
      </div>
    </>
  );
}

function InputFor({ app, logic, live }: Omit<InputProps, "content">) {
  const version = useLoad(
    (signal) =>
      api.get("/v1/apps/{app_id}/versions/{version}", { app_id: app.id, version: logic.version }, { signal }),
    [app.id, logic.content_hash],
  );
  return (
    <Loaded of={version}>
      {({ content }: { content: Content }) =>
        live && content.triggers?.manual === false ? (
          <Notice tone="unsure">
            {logic.label} does not let people start live runs. An owner can allow it under Edit.
          </Notice>
        ) : (
          <Input {...{ app, logic, content, live }} />
        )
      }
    </Loaded>
  );
}

function whyNotLive(app: App): string | undefined {
  if (!app.active) return "A live run needs a published version. An owner can publish the draft.";
  return app.enabled ? undefined : "This app is disabled. An owner can enable it.";
}

export function Start({ app }: { app: App }) {
  const [kind, setKind] = useState<"dry" | "live">("dry");
  const live = kind === "live";
  const logic = live ? app.active : app.working;
  const obstacle = live && whyNotLive(app);
  const effect = live
    ? "for real: acts fire and reviews open."
    : "as a trial: no act fires and no review opens.";
  return (
    <Panel
      title="Start a run"
      class="start"
      about={logic && !obstacle && `${logic.label} decides, ${effect}`}
      actions={
        <Segments
          label="Kind of run"
          options={[
            ["dry", "Dry run"],
            ["live", "Live run"],
          ]}
          value={kind}
          onChange={setKind}
        />
      }
    >
      <Padded>
        {obstacle && <Notice tone="unsure">{obstacle}</Notice>}
        {!live && unsavedEdit(app.id) && (
          <Notice tone="unsure">
            You have unsaved edits, and a dry run here does not use them.{" "}
            <a href={`${app.href}/edit`}>Save or try them under Edit</a>.
          </Notice>
        )}
        {logic && !obstacle && <InputFor {...{ app, logic, live }} />}
      </Padded>
    </Panel>
  );
}
