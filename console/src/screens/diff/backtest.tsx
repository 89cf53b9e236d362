// A backtest for a question. One that has answered it already is used again, so an address always finds its result.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { api, type Schema } from "../../api/client";
import { Button } from "../../ui/button";
import { count, Moment, plural, shortId } from "../../ui/format";
import { Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad, usePoll } from "../../ui/load";
import { Empty, Problem, Warnings } from "../../ui/states";
import type { App } from "../app/app";
import { fingerprint } from "../publish/spelling";
import "./diff.css";

export type Backtest = Schema<"BacktestView">;
export type Result = Schema<"BacktestResult">;

interface Side {
  version: number;
  content_hash: string;
}

export interface Asking {
  baseline: Side;
  candidate: Side;
  /** The first day of the history, or all of it. */
  since?: string;
  dryRuns: boolean;
  question: Pick<Schema<"Question">, "sum" | "by" | "sweep">;
  /** Something that the result rests on changed at this time. */
  changedAt?: string;
}

const POLL_MS = 500;
const SEARCHED = 50;

const isUnderWay = (backtest?: Backtest) => backtest?.status === "queued" || backtest?.status === "running";

const gist = ({ sum = {}, by = {}, sweep }: Asking["question"]) =>
  fingerprint([sum, by, sweep?.param, sweep?.values]);

const answers = (backtest: Backtest, asking: Asking) =>
  (isUnderWay(backtest) || backtest.status === "completed") &&
  backtest.baseline.content_hash === asking.baseline.content_hash &&
  backtest.candidate.content_hash === asking.candidate.content_hash &&
  backtest.window.from?.slice(0, 10) === asking.since &&
  backtest.window.to === backtest.created_at &&
  Boolean(backtest.dry_runs) === asking.dryRuns &&
  backtest.question.count === "latest" &&
  gist(backtest.question) === gist(asking.question);

async function earlier(app_id: string, asking: Asking, signal: AbortSignal): Promise<Backtest | undefined> {
  const [backtests, { runs }] = await Promise.all([
    api.get("/v1/apps/{app_id}/backtests", { app_id, limit: SEARCHED }, { signal }),
    api.get(
      "/v1/apps/{app_id}/runs",
      { app_id, dry_run: asking.dryRuns ? null : false, status: "completed", limit: 1 },
      { signal },
    ),
  ]);
  const changes = [runs[0]?.completed_at ?? "", asking.changedAt ?? ""];
  return backtests.data.find((each) => answers(each, asking) && changes.every((at) => at < each.created_at));
}

const start = (app_id: string, { baseline, candidate, since, dryRuns, question }: Asking) =>
  api.post(
    "/v1/apps/{app_id}/backtests",
    { app_id },
    {
      ...question,
      baseline_version: baseline.version,
      version: candidate.version,
      window: { from: since },
      dry_runs: dryRuns,
    },
  );

const Progress = ({ of: { progress } }: { of: Backtest }) => (
  <div class="backtest-progress" role="status">
    <p>
      Deciding history again
      {progress.total > 0 && `: ${count(progress.done)} of ${plural(progress.total, "run")}`}
    </p>
    <progress
      aria-label="Runs decided"
      {...(progress.done > 0 && { value: progress.done, max: progress.total })}
    />
  </div>
);

/** For a backtest that something else has started. */
export function BacktestProgress({ id, onEnd }: { id: string; onEnd: () => unknown }) {
  const { data, error, reload } = useLoad((signal) =>
    api.get("/v1/backtests/{backtest_id}", { backtest_id: id }, { signal }),
  );
  const hasEnded = data !== undefined && !isUnderWay(data);
  usePoll(reload, !hasEnded, POLL_MS);
  useEffect(() => void (hasEnded && onEnd()), [hasEnded]);
  return (
    <>
      <Problem error={error} />
      {data && <Progress of={data} />}
    </>
  );
}

function caveats({ warnings, undecided, undecided_runs, erased }: Result): string[] {
  const first = undecided[0];
  return [
    ...warnings.map((text) => text.replace(/^(?:sum|by)\.(.+?)(?= (?:gives|is|has) )/, "“$1”")),
    ...(first
      ? [
          `${plural(undecided_runs, "run")} could not be decided, and ${undecided_runs === 1 ? "is" : "are"} in no figure here. Run ${shortId(first.run_id)}: ${first.message}`,
        ]
      : []),
    ...(erased ? [`Left out, because their data was erased: ${plural(erased, "subject")}.`] : []),
  ];
}

interface BacktestedProps {
  app: App;
  asking: Asking;
  /** `basis` says what the result rests on, and offers to work it out again. */
  children: (result: Result, backtest: Backtest, basis: ComponentChildren) => ComponentChildren;
}

export function Backtested({ app, asking, children }: BacktestedProps) {
  const chosen = useMemo<{ id?: string }>(() => ({}), [app.id, fingerprint(asking)]);
  const load = useLoad(
    async (signal) => {
      chosen.id ??= ((await earlier(app.id, asking, signal)) ?? (await start(app.id, asking))).id;
      return api.get("/v1/backtests/{backtest_id}", { backtest_id: chosen.id }, { signal });
    },
    [chosen],
  );
  usePoll(load.reload, !load.loading && isUnderWay(load.data), POLL_MS);
  const again = async () => {
    chosen.id = (await start(app.id, asking)).id;
    await load.reload();
  };
  const cancel = (backtest_id: string) =>
    api.post("/v1/backtests/{backtest_id}/cancel", { backtest_id }).then(load.reload);

  function view(backtest: Backtest) {
    const { result, error, id } = backtest;
    if (isUnderWay(backtest)) {
      return (
        <Panel>
          <Padded>
            <Progress of={backtest} />
            <div class="spread">
              <p class="muted">You can leave this page. The result will be here when you return.</p>
              <Button onClick={() => cancel(id)}>Cancel</Button>
            </div>
          </Padded>
        </Panel>
      );
    }
    if (!result) {
      return (
        <Panel>
          <Empty
            title={error ? "History could not be decided again" : "This was cancelled"}
            action={<Button onClick={again}>Start again</Button>}
          >
            {error?.message}
          </Empty>
        </Panel>
      );
    }
    const basis = (
      <>
        On {plural(result.runs, backtest.dry_runs ? "live or dry run" : "live run")} up to{" "}
        <Moment at={backtest.created_at} />. Each subject counts once.{" "}
        <Button class="inline" kind="quiet" onClick={again}>
          Work it out again
        </Button>
      </>
    );
    return (
      <>
        <Warnings texts={caveats(result)} />
        {result.subjects ? children(result, backtest, basis) : <NoHistory app={app} />}
      </>
    );
  }

  // The result of another question is not shown, even dimmed: its sums and segments have other names.
  return <Loaded of={load.loading ? { ...load, data: undefined } : load}>{view}</Loaded>;
}

const NoHistory = ({ app }: { app: App }) => (
  <Panel>
    <Empty
      title="No history to decide again"
      action={
        <a class="button" href={`${app.href}/runs`}>
          Go to Runs
        </a>
      }
    >
      There is no decided subject in these runs. A dry run of a file is enough.
    </Empty>
  </Panel>
);
