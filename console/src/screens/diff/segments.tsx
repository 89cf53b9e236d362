import { hrefWith } from "../../address";
import type { Schema } from "../../api/client";
import { amount, shareOf } from "../../api/decimal";
import { asText } from "../../api/json";
import { count, plural } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { Paged, usePage } from "../../ui/paging";
import { Table } from "../../ui/table";
import { isChange, moved } from "./moves";

type Segment = Schema<"Segment">;

export const segmentName = (value: unknown): string =>
  value === null || value === "" ? "Unknown" : asText(value);

/** Those with a flip, and the one where most moves first. */
export function SegmentList({ by, segments, sum }: { by: string; segments: Segment[]; sum?: string }) {
  const money = (segment: Segment) => moved(segment.moves.filter(isChange), sum ?? "");
  const hit = segments.filter(({ flipped }) => flipped > 0);
  const page = usePage(
    async ({ offset, limit }) => {
      const ranked = hit.toSorted((a, b) => money(b).abs().cmp(money(a).abs()) || b.flipped - a.flipped);
      return { items: ranked.slice(offset, offset + limit), total: ranked.length };
    },
    [segments],
    { size: 10, prefix: "segments" },
  );
  const calm = segments.length - hit.length;
  return (
    <Panel title={`By ${by}`} about={calm > 0 && `Nothing flips in ${plural(calm, "other")}.`}>
      <Paged of={page}>
        {(rows) => (
          <Table
            label="Segments"
            rows={rows}
            columns={[
              {
                heading: by,
                cell: ({ value }) => (
                  <a href={hrefWith({ value: asText(value), offset: null, cursor: null })}>
                    {segmentName(value)}
                  </a>
                ),
              },
              {
                heading: "Flips",
                kind: "number",
                cell: (each) => `${count(each.flipped)} of ${count(each.subjects)}`,
              },
              { heading: "Share", kind: "number", cell: (each) => shareOf(each.flipped, each.subjects) },
              sum !== undefined && {
                heading: `${sum} that moves`,
                kind: "number",
                cell: (each) => amount(money(each)),
              },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
