import { useEffect, useMemo, useState } from "preact/hooks";
import { setQuery, useQuery } from "../../address";
import { api } from "../../api/client";
import { asText } from "../../api/json";
import { Tag } from "../../ui/badges";
import { Button } from "../../ui/button";
import { TextField } from "../../ui/fields";
import { count, plural } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { Empty, Failed, Loading } from "../../ui/states";
import { useVirtual } from "../../ui/virtual";
import type { Dataset, Kind } from "./kinds";

const AT_A_TIME = 20_000;
const ROW_HEIGHT = 34;

interface Row {
  number: number;
  cells: Record<string, unknown>;
  /** All its cells, in lower case, for the filter. */
  text: string;
}

interface Fetched {
  rows: Row[];
  /** Null after the last page. */
  cursor?: string | null;
  error?: unknown;
}

const textOf = (cell: unknown): string => (cell === null || cell === undefined ? "" : asText(cell));

/** Fetches page after page, until it has `wanted` rows. */
function useRows(kind: Kind, source_id: string, version: number) {
  const [wanted, setWanted] = useState(AT_A_TIME);
  const [{ rows, cursor, error }, setFetched] = useState<Fetched>({ rows: [] });
  const loading = cursor !== null && rows.length < wanted && !error;
  useEffect(() => {
    if (!loading) return;
    const request = new AbortController();
    api.get(kind.rowsRoute, { source_id, version, cursor, limit: 1000 }, request).then(
      ({ data, pagination }) => {
        const more = data.map((cells, at) => ({
          number: rows.length + at + 1,
          cells,
          text: Object.values(cells).map(textOf).join("\t").toLowerCase(),
        }));
        setFetched({ rows: [...rows, ...more], cursor: pagination.next_cursor });
      },
      (error) => request.signal.aborted || setFetched({ rows, cursor, error }),
    );
    return () => request.abort();
  }, [loading, cursor]);
  return {
    rows,
    error,
    loading,
    complete: cursor === null,
    retry: () => setFetched({ rows, cursor }),
    fetchMore: () => setWanted(rows.length + AT_A_TIME),
  };
}

function Grid({ rows, columns, personal }: { rows: Row[]; columns: string[]; personal: string[] }) {
  const list = useVirtual({ count: rows.length, rowHeight: ROW_HEIGHT });
  const room = (height: number) => (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: an empty row takes no focus
    <tr aria-hidden="true">
      <td colSpan={columns.length + 1} class="room" style={{ height: `${height}px` }} />
    </tr>
  );
  return (
    <div ref={list.scroller} class="scroll data-rows" tabIndex={0} role="group" aria-label="Rows, scrollable">
      <table
        aria-label="Rows"
        aria-rowcount={rows.length + 1}
        style={{ width: `${5 + columns.length * 11}rem` }}
      >
        <thead>
          <tr aria-rowindex={1}>
            <th scope="col">Row</th>
            {columns.map((name) => (
              <th key={name} scope="col" title={name}>
                {name} {personal.includes(name) && <Tag>Personal</Tag>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {list.before > 0 && room(list.before)}
          {list.rows.map(({ index }) => {
            const { number, cells } = rows[index] as Row;
            return (
              <tr key={number} aria-rowindex={index + 2}>
                <td class="muted">{count(number)}</td>
                {columns.map((name) => (
                  <td key={name} title={textOf(cells[name])}>
                    {textOf(cells[name])}
                  </td>
                ))}
              </tr>
            );
          })}
          {list.after > 0 && room(list.after)}
        </tbody>
      </table>
    </div>
  );
}

export function Rows({ kind, dataset, version }: { kind: Kind; dataset: Dataset; version: number }) {
  const { rows, error, loading, complete, retry, fetchMore } = useRows(kind, dataset.id, version);
  const filter = useQuery().q ?? "";
  const found = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    return rows.filter((row) => row.text.includes(wanted));
  }, [rows, filter]);
  const columns = useMemo(
    () =>
      version === dataset.version
        ? dataset.columns
        : [...new Set(rows.flatMap((row) => Object.keys(row.cells)))],
    [rows, dataset],
  );
  const fetched = complete ? plural(rows.length, "row") : `the first ${plural(rows.length, "row")}`;
  return (
    <Panel
      title={version === dataset.version ? "Rows" : `Rows of version ${version}, which is not the newest`}
      about={
        <span role="status" aria-busy={loading || undefined}>
          {filter ? `${count(found.length)} of ${fetched}` : `Showing ${fetched}`}
        </span>
      }
      actions={
        <>
          {!complete && !loading && !error && <Button onClick={fetchMore}>Load more rows</Button>}
          <TextField
            label="Filter the rows"
            hideLabel
            type="search"
            placeholder="Filter the rows"
            value={filter}
            onInput={(q) => setQuery({ q }, { replace: true })}
          />
        </>
      }
    >
      {found.length > 0 && (
        <Grid key={filter} rows={found} columns={columns} personal={dataset.personal ?? []} />
      )}
      {!found.length && loading && <Loading />}
      {!found.length && !loading && !error && <Empty title={filter ? "No row matches" : "It has no rows"} />}
      {Boolean(error) && <Failed error={error} retry={retry} />}
    </Panel>
  );
}
