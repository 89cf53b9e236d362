// Which apps read a source. Only active versions count.

import { path } from "../../address";
import { api, type Schema } from "../../api/client";
import { Notice } from "../../ui/states";

export type Read = Schema<"AppRead">;

export const loadReads = async (signal: AbortSignal): Promise<Read[]> =>
  (await api.get("/v1/reads", {}, { signal })).reads;

export const readsOf = (reads: Read[], kind: string, source: { id: string; name: string }): Read[] =>
  reads.filter((read) => read.kind === kind && [source.id, source.name].includes(read.ref));

export const Readers = ({ reads }: { reads: Read[] }) =>
  reads.length ? (
    <ul>
      {reads.map((read) => (
        <li key={`${read.app_id} ${read.name}`}>
          <a href={path`#/apps/${read.app_id}`}>{read.display_name}</a>
          {read.version && <span class="muted"> (stays on version {read.version})</span>}
        </li>
      ))}
    </ul>
  ) : (
    <span class="muted">No published app</span>
  );

export function DeletionEffect({ reads }: { reads: Read[] }) {
  const names = new Intl.ListFormat("en").format(new Set(reads.map((read) => read.display_name)));
  return (
    <>
      {names && <Notice tone="unsure">Every run of {names} will fail without it.</Notice>}
      <p>This cannot be undone. Past runs keep the rows that they read.</p>
    </>
  );
}
