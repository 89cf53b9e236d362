// Where the decisions and the bands between them lie in the flow's drawing, in pixels.

export interface Stream {
  from: string;
  to: string;
  subjects: number;
}

export interface Stop {
  decision: string;
  top: number;
  height: number;
}

export interface Band<Move> {
  move: Move;
  left: number;
  right: number;
  thickness: number;
}

const ALL_SUBJECTS = 150;
/** One flip among a million is still seen. */
const THINNEST = 2;
/** Room for a decision's label. */
const LEAST_ROOM = 46;
const GAP = 14;

function column<Move extends Stream>(
  moves: Move[],
  side: "from" | "to",
  order: string[],
  thickness: (move: Move) => number,
) {
  const other = side === "from" ? "to" : "from";
  const stops: Stop[] = [];
  const tops = new Map<Move, number>();
  let next = 0;
  for (const decision of order) {
    const own = moves.filter((move) => move[side] === decision);
    own.sort((a, b) => order.indexOf(a[other]) - order.indexOf(b[other]));
    const height = own.reduce((sum, move) => sum + thickness(move), 0);
    if (!height) continue;
    const room = Math.max(height, LEAST_ROOM);
    let top = next + (room - height) / 2;
    stops.push({ decision, top, height });
    for (const move of own) {
      tops.set(move, top);
      top += thickness(move);
    }
    next += room + GAP;
  }
  return { stops, tops, height: next - GAP };
}

/** Decisions stand in the same order on both sides, so a band that crosses over is a change. */
export function flowLayout<Move extends Stream>(moves: Move[]) {
  const subjects = moves.reduce((sum, move) => sum + move.subjects, 0);
  const thickness = (move: Move) => Math.max(THINNEST, (move.subjects / subjects) * ALL_SUBJECTS);
  const order = [...new Set(moves.flatMap((move) => [move.from, move.to]))].sort();
  const [left, right] = [column(moves, "from", order, thickness), column(moves, "to", order, thickness)];
  const bands: Band<Move>[] = moves.map((move) => ({
    move,
    left: left.tops.get(move) ?? 0,
    right: right.tops.get(move) ?? 0,
    thickness: thickness(move),
  }));
  return { from: left.stops, to: right.stops, bands, height: Math.max(left.height, right.height) };
}
