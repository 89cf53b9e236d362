import { Badge } from "../../ui/badges";
import { useLoad } from "../../ui/load";
import type { Source } from "./delivery";

const RECENT = 10;

async function healthOf(source: Source, signal: AbortSignal) {
  const [recent, retrying, dead] = await Promise.all(
    ([undefined, "pending", "dead"] as const).map((status) => source({ status, limit: RECENT }, signal)),
  );
  const attempts = [recent, retrying]
    .flatMap((page) => page?.items ?? [])
    .flatMap((delivery) => delivery.attempts ?? [])
    .filter((attempt) => attempt.error || attempt.status_code)
    .sort((a, b) => a.at.localeCompare(b.at));
  return { last: attempts.at(-1), hasGivenUp: Boolean(dead?.items.length) };
}

/** Goes by the last attempt that has ended. */
export function Health({ source, paused }: { source: Source; paused?: boolean }) {
  const { data, error } = useLoad((signal) => healthOf(source, signal));
  if (error) return <Badge state={paused ? "paused" : "unknown"} />;
  if (!data)
    return (
      <span class="muted" aria-busy="true">
        Checking…
      </span>
    );
  const { last, hasGivenUp } = data;
  const working = last ? (
    <Badge state="active" label="Delivering" />
  ) : (
    <Badge state="idle" label="Nothing sent yet" />
  );
  return (
    <>
      <div class="row">
        {paused ? <Badge state="paused" /> : last?.error ? <Badge state="failed" label="Failing" /> : working}
        {hasGivenUp && <Badge state="dead" tone="unsure" label="Some given up" />}
      </div>
      {!paused && last?.error && <p class="hint">{last.error}</p>}
    </>
  );
}
