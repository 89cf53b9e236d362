// What differs between two versions, in words and with the weightiest first.

import type { Exact } from "../../api/json";
import { plural } from "../../ui/format";
import { type Act, type Content, type FieldSpec, fieldsOf, type Read } from "../rules/content";
import { exactPercent } from "../rules/percent";
import { scheduleInWords } from "../rules/schedule";
import { FALLBACKS, FIELD_TYPES, MODES, READ_KINDS } from "../rules/wording";
import { type Change, compare, listed, members, setting, WEIGHTS, type Wordings } from "./comparing";
import { logicWordings } from "./logic-changes";
import { spelt } from "./spelling";

const switched = (weight: Change["weight"], text: string, otherwise: boolean) =>
  setting<boolean>(weight, text, (on) => spelt(on ?? otherwise));

function actInWords({ outcome, decision, repeat }: Act): string {
  const which = [outcome && `that ${outcome}`, decision && `with the decision ${decision}`].filter(Boolean);
  return `${repeat ? "in every run" : "once"} for a subject ${which.join(" ")}`;
}

const acts = members<Act>({
  weight: "acts",
  title: (name) => `the act ${name}`,
  outline: (act) => ({ notes: [`It fires ${actInWords(act)}.`] }),
  changed: (before, after, title) =>
    setting<string>("acts", `When ${title} fires`, String)(actInWords(before), actInWords(after)),
});

const columns = (read: string) =>
  members<FieldSpec>({
    weight: "data",
    title: (name) => `the column ${name} of ${read}`,
    outline: ({ type }) => ({ after: FIELD_TYPES[type] }),
    changed: (before, after, title) =>
      compare(before, after, { personal: switched("data", `Whether ${title} is personal`, false) }, title),
  });

/** A field that goes and one that comes are one, renamed, if they read the same column. */
function fieldChanges(read: string, before: Read, after: Read): Change[] {
  const [old, fresh] = [new Map(fieldsOf(before)), new Map(fieldsOf(after))];
  const renames: Change[] = [];
  for (const [was, spec] of fieldsOf(before).filter(([name]) => !fresh.has(name))) {
    const column = spec.column ?? was;
    const [is, heir] =
      [...fresh].find(([name, each]) => !old.has(name) && (each.column ?? name) === column) ?? [];
    if (is === undefined) continue;
    renames.push({ weight: "wording", text: `Renames a field of ${read}`, before: was, after: is });
    old.delete(was);
    old.set(is, { ...spec, column: heir?.column });
  }
  return [...renames, ...columns(read)(Object.fromEntries(old), Object.fromEntries(fresh))];
}

const reads = members<Read>({
  weight: "data",
  title: (name) => `the data ${name}`,
  outline: ({ kind, ref }) => ({ notes: [[READ_KINDS[kind], ref].filter(Boolean).join(": ")] }),
  changed(before, after, title, name) {
    const wordings: Wordings = {
      fields: () => fieldChanges(name, before, after),
      kind: setting<Read["kind"]>("rules", `The kind of ${title}`, (kind) => READ_KINDS[kind ?? "input"]),
      ref: setting("rules", `Where ${title} comes from`),
      version: setting<number>(
        "rules",
        `The version of ${title}`,
        (version) => `${version ?? "always the newest"}`,
      ),
    };
    return compare(before, after, wordings, title);
  },
});

const ceilings = members<Exact>({
  weight: "limits",
  title: (name) => `the ceiling on ${name}`,
  outline: (most) => ({ after: spelt(most) }),
  changed: (before, after, _, name) =>
    setting("limits", `A person is asked if ${name} is above`)(before, after),
});

function overridesInWords(overrides: Content["overrides"]): string {
  if (overrides === "none") return "nobody";
  const who = overrides?.team ? `the team ${overrides.team}` : "any approver";
  return overrides?.self_approve === false ? `${who}, but not whoever asked` : who;
}

const WORDINGS: Wordings = {
  mode: setting<Content["mode"]>("subjects", "Who decides", (mode) => MODES[mode ?? "rules"]),
  semantics: setting("subjects", "The edition of the rule language"),
  "contract.acts": listed("name", acts),
  "contract.reads": listed("name", reads),
  "contract.personal": setting("data", "The personal parts of the input"),
  "thresholds.ceilings": ceilings,
  "thresholds.auto_execute_above_confidence": setting<Exact>(
    "safeguards",
    "A person is asked unless the confidence is above",
    (share) => (share === undefined ? "90%" : exactPercent(share)),
  ),
  fallback: setting<Content["fallback"]>(
    "safeguards",
    "If a subject is held",
    (how) => FALLBACKS[how ?? "hold"],
  ),
  overrides: setting("safeguards", "Who may approve an override", overridesInWords),
  "gate.acceptance": switched("safeguards", "The gate asks that the acceptance cases pass", false),
  "gate.second_person": switched("safeguards", "The gate asks that a second person publishes", false),
  "gate.max_flipped_share": setting<Exact>(
    "safeguards",
    "The share of subjects that the gate lets flip",
    (share) => (share === undefined ? "any" : exactPercent(share)),
  ),
  "gate.days": setting<number>("safeguards", "The history that the gate compares", (days) =>
    days ? plural(days, "day") : "the last 50 runs",
  ),
  "triggers.api": switched("data", "Programs may start live runs", true),
  "triggers.manual": switched("data", "People may start live runs", true),
  "triggers.data_product": switched("data", "New data starts a live run", false),
  "triggers.schedule": setting<{ cron: string }>("data", "The schedule", (when) =>
    when ? scheduleInWords(when) : "none",
  ),
  required_grants: setting("safeguards", "The rights that it asks for"),
  subscriptions_endpoint: setting("safeguards", "Where its events are sent"),
};

export function changesBetween(before: Content, after: Content): Change[] {
  const changes = compare(before, after, { ...WORDINGS, ...logicWordings(after) });
  return changes.sort((a, b) => WEIGHTS.indexOf(a.weight) - WEIGHTS.indexOf(b.weight));
}
