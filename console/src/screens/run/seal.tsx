import { api } from "../../api/client";
import { Moment } from "../../ui/format";
import { Facts, Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty, Notice } from "../../ui/states";
import { Pruned } from "../verdict/story";
import { InLog } from "./in-log";
import { Proof } from "./proof";
import { isUnderWay, type Run } from "./run";
import { flawOfSeal } from "./seal-check";

async function loadSeal(run_id: string, signal: AbortSignal) {
  const [{ record, seal }, { keys }] = await Promise.all([
    api.get("/v1/runs/{run_id}/record", { run_id }, { signal }),
    api.get("/v1/signing-keys", {}, { signal }),
  ]);
  return { record, seal, keys, flaw: await flawOfSeal(run_id, record, seal, keys) };
}

const code = (text: string | null) => text && <code>{text}</code>;

function Seal({ run }: { run: Run }) {
  const load = useLoad((signal) => loadSeal(run.id, signal), [run.id]);
  return (
    <Loaded of={load}>
      {({ record, seal, keys, flaw }) => (
        <>
          <Notice tone={flaw ? "bad" : "good"}>
            <strong>{flaw ? "The seal does not hold. " : "The seal holds. "}</strong>
            {flaw ?? "This browser checked the record's hash and its signature against the published key."}
          </Notice>
          {!flaw && <InLog runId={run.id} record={record} keys={keys} />}
          {run.pruned_at ? <Pruned /> : <Proof runId={run.id} />}
          <Panel title="Decision record">
            <Padded>
              <Facts
                pairs={[
                  ["Run", code(record.run_id)],
                  ["App", `${record.app}, version ${record.version}`],
                  ["Published by", record.published_by],
                  ["Started by", record.caller.label],
                  ["Ended", <Moment key="ended" at={record.completed_at} />],
                  ["Hash of the rules", code(record.content_hash)],
                  ["Hash of the data", code(record.episode_hash)],
                  ["Hash of the verdicts", code(record.matrix_hash)],
                  ["Hash of the journal", code(record.journal_head)],
                  ["Seal", code(seal)],
                ]}
              />
            </Padded>
          </Panel>
        </>
      )}
    </Loaded>
  );
}

export function SealTab({ run }: { run: Run }) {
  if (!run.dry_run && !isUnderWay(run)) return <Seal run={run} />;
  return (
    <Panel>
      {run.dry_run ? (
        <Empty title="A dry run is not sealed">
          It keeps its verdicts and its journal. Only a live run gets a signed record.
        </Empty>
      ) : (
        <Empty title="Not sealed yet">The record is signed when the run ends.</Empty>
      )}
    </Panel>
  );
}
