// The baseline's decisions on the left, the candidate's on the right, and the subjects between them.

import { hrefWith } from "../../address";
import { amount } from "../../api/decimal";
import { count, plural } from "../../ui/format";
import { Table } from "../../ui/table";
import { type Band, flowLayout, type Stop } from "./flow-layout";
import { Becomes, decisionName, isChange, isUnknown, type Move, moved, subjectsOf, sumOf } from "./moves";

interface FlowProps {
  moves: Move[];
  sum?: string;
}

/** Decisions that come from the data can be thousands. */
const MOST_MOVES = 40;

function outline({ left, right, thickness }: Band<Move>): string {
  const [leftEnd, rightEnd] = [left + thickness, right + thickness];
  return `M0 ${left}C50 ${left} 50 ${right} 100 ${right}V${rightEnd}C50 ${rightEnd} 50 ${leftEnd} 0 ${leftEnd}Z`;
}

function Stops({ stops, side, moves, sum }: FlowProps & { stops: Stop[]; side: "from" | "to" }) {
  return (
    <ul class={side}>
      {stops.map(({ decision, top, height }) => {
        const own = moves.filter((move) => move[side] === decision);
        return (
          <li key={decision} style={{ top: `${top}px`, height: `${height}px` }}>
            <span class="stop">
              <strong class="clip" title={decision}>
                {decisionName(decision)}
              </strong>{" "}
              {count(subjectsOf(own))}
            </span>
            {sum && (
              <span class="hint">
                {isUnknown(own, sum, side) ? "unknown" : amount(sumOf(own, sum, side))}
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function Flow({ moves, sum, sides }: FlowProps & { sides: [string, string] }) {
  if (moves.length > MOST_MOVES) return null;
  const { from, to, bands, height } = flowLayout(moves);
  const changesOnTop = bands.toSorted((a, b) => Number(isChange(a.move)) - Number(isChange(b.move)));
  return (
    <figure class="flow" aria-label={`Decisions of ${sides[0]} and of ${sides[1]}`}>
      <p class="eyebrow">{sides[0]}</p>
      <p class="eyebrow">{sides[1]}</p>
      <Stops stops={from} side="from" {...{ moves, sum }} />
      <svg viewBox={`0 0 100 ${height}`} height={height} preserveAspectRatio="none" aria-hidden="true">
        {changesOnTop.map((band, at) => (
          <path key={at} class={isChange(band.move) ? "changed" : undefined} d={outline(band)}>
            <title>{`${band.move.from} to ${band.move.to}: ${plural(band.move.subjects, "subject")}`}</title>
          </path>
        ))}
      </svg>
      <Stops stops={to} side="to" {...{ moves, sum }} />
    </figure>
  );
}

/** The most frequent changes of decision. Each leads to its flips. */
export const MoveTable = ({ moves, sum }: FlowProps) => (
  <Table
    label="Moves"
    rows={moves
      .filter(isChange)
      .sort((a, b) => b.subjects - a.subjects)
      .slice(0, MOST_MOVES)}
    columns={[
      {
        heading: "Decision",
        cell: ({ from, to }) => (
          <a href={hrefWith({ was: from, becomes: to })}>
            <Becomes from={decisionName(from)} to={decisionName(to)} />
          </a>
        ),
      },
      { heading: "Subjects", kind: "number", cell: (move) => count(move.subjects) },
      sum !== undefined && { heading: sum, kind: "number", cell: (move) => amount(moved([move], sum)) },
    ]}
  />
);
