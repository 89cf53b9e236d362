// The selected cells of a grid. A row is a position among the rows that are shown.

import { useState } from "preact/hooks";

export interface Spot {
  row: number;
  column: number;
}

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-12, 0],
  PageDown: [12, 0],
};
const FAR = 1e6;

const within = (position: number, size: number) => Math.max(0, Math.min(position, size - 1));

/** Where a key leads. With Ctrl or ⌘ it goes to the edge, as in a spreadsheet. */
export function spotAfter(event: KeyboardEvent, { row, column }: Spot): Spot | undefined {
  const far = event.ctrlKey || event.metaKey;
  const edge = { Home: -FAR, End: FAR }[event.key];
  if (edge) return { row: far ? edge : row, column: edge };
  const step = STEPS[event.key];
  return step && { row: row + step[0] * (far ? FAR : 1), column: column + step[1] * (far ? FAR : 1) };
}

export function useSelection(rows: number, columns: number) {
  const [ends, setEnds] = useState({ anchor: { row: 0, column: 0 }, active: { row: 0, column: 0 } });
  const inside = (spot: Spot) => ({ row: within(spot.row, rows), column: within(spot.column, columns) });
  const [anchor, active] = [inside(ends.anchor), inside(ends.active)];
  const [top, bottom] = [Math.min(anchor.row, active.row), Math.max(anchor.row, active.row)];
  const [left, right] = [Math.min(anchor.column, active.column), Math.max(anchor.column, active.column)];
  return {
    active,
    top,
    bottom,
    left,
    right,
    holds: ({ row, column }: Spot) => top <= row && row <= bottom && left <= column && column <= right,
    select: (spot: Spot, extend = false) => setEnds({ anchor: extend ? anchor : spot, active: spot }),
    selectAll: () => setEnds({ anchor: { row: FAR, column: FAR }, active: { row: 0, column: 0 } }),
  };
}
