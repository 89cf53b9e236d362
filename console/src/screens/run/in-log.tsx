import { api, isRefusal } from "../../api/client";
import { count } from "../../ui/format";
import { Loaded, useLoad, usePoll } from "../../ui/load";
import { Notice } from "../../ui/states";
import { isInLog, type PublicKey } from "./seal-check";

interface InLogProps {
  runId: string;
  record: unknown;
  keys: PublicKey[];
}

/** Null while the run has yet to enter the log. */
async function placeInLog({ runId: run_id, record, keys }: InLogProps, signal: AbortSignal) {
  const { size, signature } = await api.get("/v1/log/checkpoint", {}, { signal });
  if (size === 0) return null;
  try {
    const inclusion = await api.get("/v1/runs/{run_id}/inclusion", { run_id, size }, { signal });
    return { size, entry: inclusion.index + 1, holds: await isInLog(record, inclusion, signature, keys) };
  } catch (error) {
    // The second is for a run that entered the log just after the checkpoint.
    if (isRefusal(error, "not_in_log_yet") || isRefusal(error, "invalid_query")) return null;
    throw error;
  }
}

export function InLog(props: InLogProps) {
  const load = useLoad((signal) => placeInLog(props, signal), [props.runId]);
  usePoll(load.reload, load.data === null, 2000);
  return (
    <Loaded of={load}>
      {(place) =>
        !place ? (
          <Notice tone="busy">It is not in the log yet. A sealed run enters it within about a minute.</Notice>
        ) : place.holds ? (
          <Notice tone="good">
            <strong>
              It is entry {count(place.entry)} of {count(place.size)} in the log.
            </strong>{" "}
            This browser checked that against the log's signed checkpoint. An audit of the log would notice if
            the run were removed.
          </Notice>
        ) : (
          <Notice tone="bad">
            <strong>The log does not hold this record.</strong> Its proof does not lead to the signed
            checkpoint.
          </Notice>
        )
      }
    </Loaded>
  );
}
