import { useEffect, useState } from "preact/hooks";
import { isRefusal } from "../../api/client";
import { upload } from "../../api/upload";
import { Button } from "../../ui/button";
import { FileDrop } from "../../ui/file-drop";
import { Moment, plural } from "../../ui/format";
import { Padded, Panel } from "../../ui/layout";
import { plainly } from "../../ui/plainly";
import { Notice, Problem, Warnings } from "../../ui/states";
import { toast } from "../../ui/toast";
import { fileReads } from "../runs/input";
import { Counts } from "./counts";
import { DryRunOfValues, dryRun } from "./dry-run";
import { useEditor } from "./state/editor";
import type { SampleFile } from "./state/use-checks";

const SHOWN_ELSEWHERE = /is pending|^No card applied|a rule names the column/;

export const sampleKey = (appId: string): string => `sample.${appId}`;

function Origin({ file }: { file: SampleFile | null }) {
  const runs = useEditor().checks.preview.data?.runs ?? [];
  if (file) return file.name;
  if (runs.length !== 1 || !runs[0])
    return runs.length
      ? `The latest ${plural(runs.length, "decision")}`
      : "Each card is tried on it as you type.";
  return (
    <>
      {runs[0].file_name ?? "The latest run"}, <Moment at={runs[0].created_at} />
    </>
  );
}

export function Sample({ file }: { file: SampleFile | null }) {
  const editor = useEditor();
  const { app, content, checks, isUnsaved, setSample } = editor;
  const { data, error, reload } = checks.preview;
  const [isTyping, setTyping] = useState(false);
  const verb = isUnsaved ? "Dry run with these edits" : "Dry run";

  useEffect(() => {
    if (!file || !isRefusal(error, 404)) return;
    toast(`${file.name} is no longer on the server, so the latest run is the sample.`, "unsure");
    setSample(null);
  }, [error]);

  return (
    <Panel title="Sample" about={<Origin file={file} />}>
      <Padded>
        {data?.summary && data.summary.rules.length > 0 && <Counts of={data.summary} />}
        {data?.summary?.rules.length === 0 && <p>{plural(data.summary.subjects, "subject")}</p>}
        {data?.problem && (
          <Notice tone="unsure">The sample cannot be decided. {plainly(data.problem)}</Notice>
        )}
        <Warnings texts={data?.warnings?.filter((text) => !SHOWN_ELSEWHERE.test(text))} />
        <Problem error={error}>
          <button type="button" class="link" onClick={reload}>
            Try again
          </button>
        </Problem>
        {fileReads(content).length === 1 ? (
          <FileDrop
            label="Sample file"
            title={file ? "Try another file" : "Try these cards on a file"}
            onFile={async (chosen) => setSample({ name: chosen.name, upload_id: await upload(chosen) })}
          />
        ) : (
          app.working && (
            <div class="row">
              <Button onClick={() => setTyping(true)} icon="play">
                {verb}
              </Button>
            </div>
          )
        )}
        {file && (
          <div class="row">
            <Button
              onClick={() => dryRun(editor, { upload_id: file.upload_id, file_name: file.name })}
              icon="play"
            >
              {verb}
            </Button>
            <Button onClick={() => setSample(null)} kind="quiet">
              Use the latest run
            </Button>
          </div>
        )}
      </Padded>
      {isTyping && <DryRunOfValues onClose={() => setTyping(false)} />}
    </Panel>
  );
}
