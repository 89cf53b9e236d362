// The subjects that go from one decision to another, and what they add up to.

import type Big from "big.js";
import type { ComponentChildren } from "preact";
import type { Schema } from "../../api/client";
import { decimal, total } from "../../api/decimal";
import { Icon } from "../../ui/icon";

export type Move = Schema<"Move">;

export const isChange = (move: Move): boolean => move.from !== move.to;

export const decisionName = (decision: string): string => (decision === "absent" ? "no subject" : decision);

export const subjectsOf = (moves: Move[]): number => moves.reduce((sum, move) => sum + move.subjects, 0);

export const sumOf = (moves: Move[], name: string, side: "from" | "to"): Big =>
  total(moves.map((move) => decimal(move.sums[name]?.[side] ?? 0)));

/** As the candidate has it, unless the subjects are gone from there. */
export const moved = (moves: Move[], name: string): Big =>
  total(moves.map((move) => sumOf([move], name, move.to === "absent" ? "from" : "to")));

/** No subject adds to the sum, so it is not 0. */
export const isUnknown = (moves: Move[], name: string, side: "from" | "to"): boolean =>
  moves.every((move) => move.sums[name]?.unknown === move.subjects) && sumOf(moves, name, side).eq(0);

export const Becomes = ({ from, to }: { from: ComponentChildren; to: ComponentChildren }) => (
  <span class="becomes">
    {from}
    <Icon name="arrow" />
    <span class="unseen"> to </span>
    {to}
  </span>
);
