// Every state has a word and a shape as well as a colour.

import type { ComponentChildren } from "preact";
import { words } from "./format";
import { Icon, type IconName } from "./icon";

const SHAPES = {
  good: "check",
  bad: "cross",
  unsure: "question",
  busy: "clock",
  plain: "dash",
} satisfies Record<string, IconName>;

export type Tone = keyof typeof SHAPES;

const STATES: [Tone, string][] = [
  ["good", "passed completed enabled active resolved delivered published promoted"],
  ["bad", "failed dead"],
  ["unsure", "indeterminate"],
  ["busy", "queued running awaiting_decision pending pending_approval open assigned invited fetched draft"],
];
const TONES = new Map(STATES.flatMap(([tone, states]) => states.split(" ").map((state) => [state, tone])));

export const toneOf = (state: string): Tone => TONES.get(state) ?? "plain";

interface BadgeProps {
  state: string;
  label?: ComponentChildren;
  tone?: Tone;
}

export const Badge = ({ state, label = words(state), tone = toneOf(state) }: BadgeProps) => (
  <span class={`badge ${tone}`}>
    <Icon name={state === "draft" ? "edit" : SHAPES[tone]} />
    {label}
  </span>
);

/** A badge without room for its word. */
export const Mark = ({ state }: { state: string }) => (
  <span class={`mark ${toneOf(state)}`} role="img" aria-label={words(state)} title={words(state)}>
    <Icon name={SHAPES[toneOf(state)]} />
  </span>
);

export const Tag = ({ children }: { children: ComponentChildren }) => <span class="tag">{children}</span>;
