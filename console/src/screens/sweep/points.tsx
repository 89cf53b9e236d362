// What each value would have decided.

import type { ComponentChildren } from "preact";
import { withQuery } from "../../address";
import type { Schema } from "../../api/client";
import { amount, decimal, grouped, shareOf } from "../../api/decimal";
import { asText } from "../../api/json";
import { Tag } from "../../ui/badges";
import { count, percent } from "../../ui/format";
import { Padded, Panel } from "../../ui/layout";
import { type Column, Table } from "../../ui/table";
import type { App } from "../app/app";
import { Chart, type Series } from "./chart";

type Sweep = Schema<"BacktestSweep">;
type Point = Schema<"BacktestPoint">;
type Share = [part: number, whole: number];

const judged = ({
  passed = 0,
  failed = 0,
  indeterminate = 0,
}: Pick<Point, "passed" | "failed" | "indeterminate">) => passed + failed + indeterminate;

/** Of the subjects that the card applies to. */
function cardShare(point: Point, id: string): Share {
  const counts = point.rules?.find(({ rule_id }) => rule_id === id);
  return counts ? [counts.passed, judged(counts)] : [0, 0];
}

const Portion = ({ of: [part, whole] }: { of: Share }) => (
  <>
    {shareOf(part, whole)} <span class="muted">({count(part)})</span>
  </>
);

function steadiness({ stable_range: stable }: Sweep): string {
  const [from, to] = [stable?.from, stable?.to].map((end) => grouped(decimal(end ?? 0)));
  return from === to
    ? "The nearest other values already flip a subject."
    : `Nothing flips between the values ${from} and ${to}.`;
}

interface PointsProps {
  app: App;
  sweep: Sweep;
  sum?: string;
  basis: ComponentChildren;
}

export function Points({ app, sweep, sum, basis }: PointsProps) {
  const { param, current, points } = sweep;
  const { label = "", cards = [], decisions } = app.working ?? {};
  const movedCards = cards
    .map((card) => ({ id: String(card.id), name: `Passes “${card.sentence || card.id}”` }))
    .filter(({ id }) => new Set(points.map((point) => `${cardShare(point, id)}`)).size > 1);
  const passing = (point: Point): Share => [point.passed ?? 0, judged(point)];
  const flipping = (point: Point): Share => [point.flipped ?? 0, judged(point)];
  const flips = `Flips from ${(app.active?.label ?? label).toLowerCase()}`;
  const series: Series[] = [
    { name: "Passes all cards", tone: "good", shares: points.map(passing) },
    ...(cards.length > 1 ? movedCards.slice(0, 1) : []).map(
      ({ id, name }): Series => ({
        name,
        tone: "unsure",
        shares: points.map((point) => cardShare(point, id)),
      }),
    ),
    { name: flips, tone: "busy", shares: points.map(flipping) },
  ];
  const share = (heading: string, of: (point: Point) => Share): Column<Point> => ({
    heading,
    kind: "number",
    cell: (point) => <Portion of={of(point)} />,
  });
  // What is refused is the rest, and needs no column.
  const summed = [...new Set(points.flatMap((point) => Object.keys(point.decisions ?? {})))].filter(
    (decision) =>
      decision !== "absent" && decision !== decisions?.failed && decision !== decisions?.indeterminate,
  );
  const isPresent = ({ value }: Point) => decimal(value).eq(decimal(current));
  return (
    <>
      <Panel title={`What passes as ${param} moves`} about={basis}>
        <Padded>
          <Chart sweep={sweep} series={series} version={label} />
          <p>
            {label} has {grouped(decimal(current))}. {steadiness(sweep)}
          </p>
        </Padded>
      </Panel>
      <Panel class="sweep-points">
        <Table
          label="Sweep"
          rows={points}
          columns={[
            {
              heading: param,
              kind: "tight",
              cell: (point) => <strong>{grouped(decimal(point.value))}</strong>,
            },
            share("Passes all cards", passing),
            ...(cards.length > 1 ? movedCards : []).map(({ id, name }) =>
              share(name, (point) => cardShare(point, id)),
            ),
            share(flips, flipping),
            ...(sum === undefined ? [] : summed).map(
              (decision): Column<Point> => ({
                heading: `${sum}: ${decision}`,
                kind: "number",
                cell: (point) => amount(decimal(point.sums?.[sum ?? ""]?.[decision]?.sum ?? 0)),
              }),
            ),
            points.some((point) => (point.acceptance_score ?? null) !== null) && {
              heading: "Cases as expected",
              kind: "number",
              cell: ({ acceptance_score: score }) =>
                score === null || score === undefined ? "—" : percent(score),
            },
            {
              heading: "Choice",
              kind: "actions",
              cell: (point) =>
                isPresent(point) ? (
                  <Tag>{label}</Tag>
                ) : (
                  app.editable && (
                    <a
                      href={withQuery(`${app.href}/edit`, { param, value: asText(point.value) })}
                      aria-label={`Use this value: ${asText(point.value)}`}
                    >
                      Use this value
                    </a>
                  )
                ),
            },
          ]}
        />
      </Panel>
    </>
  );
}
