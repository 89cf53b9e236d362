import { api, reach } from "../../api/client";
import { pretty } from "../../api/json";
import { Button } from "../../ui/button";
import { Copyable } from "../../ui/dialogs";
import { download } from "../../ui/download";
import { shortId } from "../../ui/format";
import { Padded, Panel } from "../../ui/layout";

const KEYS_FILE = "keys.json";

/** All that `decisis verify` needs for a sealed run. */
export function Proof({ runId }: { runId: string }) {
  const bundleFile = `run-${shortId(runId)}.zip`;
  const saveBundle = async () => {
    const { url } = await api.get("/v1/runs/{run_id}/reconstruction", { run_id: runId });
    const answer = await reach(url);
    if (!answer.ok) throw new Error("The bundle could not be downloaded. Try again.");
    download(await answer.blob(), bundleFile);
  };
  const saveKeys = async () => download(new Blob([pretty(await api.get("/v1/signing-keys"))]), KEYS_FILE);
  return (
    <Panel
      title="Proof for an auditor"
      about="With these two files anyone can decide the run again, offline, and compare every verdict."
    >
      <Padded>
        <div class="row">
          <Button onClick={saveBundle} icon="download">
            Download the bundle
          </Button>
          <Button onClick={saveKeys} icon="download">
            Download the keys
          </Button>
        </div>
        <Copyable name="Command" text={`decisis verify ${bundleFile} --keys ${KEYS_FILE}`} />
        <p class="hint">
          The bundle holds all the data of the run, of every subject, so share it with care. An auditor should
          fetch the keys from <code>{location.origin}/v1/signing-keys</code> and not take them from you.
        </p>
      </Padded>
    </Panel>
  );
}
