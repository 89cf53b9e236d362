import { hrefWith, setQuery, useQuery } from "../../address";
import { addressOf, api, type Schema, send } from "../../api/client";
import { amount, decimal } from "../../api/decimal";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { download } from "../../ui/download";
import { shortId } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import { Becomes, decisionName } from "./moves";
import { NO_SELECTION } from "./scope";
import { segmentName } from "./segments";

type Flip = Schema<"FlipRow">;

const ROUTE = "/v1/backtests/{backtest_id}/flips";
const CHANGED: Record<string, string> = {
  auto: "whether it is automatic",
  held: "who must look at it",
  acts: "the acts that fire",
};

export const flipName = ({ subject_key, run_id }: Flip): string => subject_key ?? `Run ${shortId(run_id)}`;

/** What moved apart from the outcome and the decision. */
export const alsoChanged = ({ changed }: Flip): string =>
  changed
    .flatMap((name) => CHANGED[name] ?? (name.startsWith("outputs.") ? `the output ${name.slice(8)}` : []))
    .join(", ");

function Sum({ of }: { of?: Schema<"FlipSum"> }) {
  const [from, to] = [of?.from, of?.to].map((each) =>
    each === null || each === undefined ? "unknown" : amount(decimal(each)),
  );
  return from === to ? to : <Becomes from={from} to={to} />;
}

const Decision = ({ flip }: { flip: Flip }) =>
  flip.from === flip.to ? (
    <>
      Stays {flip.to} {alsoChanged(flip) && <p class="hint">Changed: {alsoChanged(flip)}</p>}
    </>
  ) : (
    <Becomes from={decisionName(flip.from)} to={decisionName(flip.to)} />
  );

export function Flips({ backtestId, sum, by }: { backtestId: string; sum?: string; by?: string }) {
  const { was, becomes, value, offset } = useQuery();
  const inSegment = by !== undefined && value !== undefined;
  const selection = {
    backtest_id: backtestId,
    from: was,
    to: becomes,
    order: sum,
    ...(inSegment && { segment: by, value }),
  };
  const page = usePage(
    ({ cursor, limit }, signal) => api.get(ROUTE, { ...selection, cursor, limit }, { signal }).then(byCursor),
    [JSON.stringify(selection)],
  );
  const only = [
    was && `from ${decisionName(was)}`,
    becomes && `to ${decisionName(becomes)}`,
    inSegment && `in ${value === "null" ? "Unknown" : value}`,
  ].filter(Boolean);
  const exportCsv = async () =>
    download(
      await (await send("GET", addressOf(ROUTE, { ...selection, format: "csv" }))).blob(),
      "flips.csv",
    );
  return (
    <Panel
      title={sum ? "The largest flips" : "Flips"}
      about={only.length > 0 && `Only those ${only.join(" ")}.`}
      actions={
        <>
          {only.length > 0 && <Button onClick={() => setQuery(NO_SELECTION)}>Show all</Button>}
          <Button onClick={exportCsv} icon="download">
            Export CSV
          </Button>
        </>
      }
    >
      <Paged of={page} empty={<Empty title="No such flip" />}>
        {(flips) => (
          <Table
            label="Flips"
            rows={flips}
            rowKey={({ id }) => id}
            columns={[
              {
                heading: "Subject",
                cell: (flip) => (
                  <a href={hrefWith({ flip: `${backtestId}.${flip.id}`, offset })}>{flipName(flip)}</a>
                ),
              },
              sum !== undefined && {
                heading: sum,
                kind: "number",
                cell: (flip) => <Sum of={flip.sums[sum]} />,
              },
              { heading: "Decision", kind: "tight", cell: (flip) => <Decision flip={flip} /> },
              {
                heading: "Outcome",
                kind: "tight",
                cell: (flip) => (
                  <Becomes
                    from={<Badge state={flip.from_outcome} />}
                    to={<Badge state={flip.to_outcome} />}
                  />
                ),
              },
              by !== undefined && { heading: by, cell: (flip) => segmentName(flip.segments[by]) },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
