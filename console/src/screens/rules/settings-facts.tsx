// The keys of content that are neither cards, tables nor reads, as pairs of a name and its words.

import { pretty } from "../../api/json";
import { plural } from "../../ui/format";
import type { Pairs } from "../../ui/layout";
import type { Content } from "./content";
import { Expression } from "./expression";
import { exactPercent } from "./percent";
import { scheduleInWords } from "./schedule";
import { FALLBACKS, MODES, READ_KINDS } from "./wording";

const lines = (texts: unknown[] = [], otherwise = "") => {
  const given = texts.filter((text) => typeof text === "string" && text) as string[];
  return given.length ? given.map((text) => <div key={text}>{text}</div>) : otherwise;
};

const schema = (given: unknown) => (
  <details>
    <summary>Its schema</summary>
    <pre>{pretty(given)}</pre>
  </details>
);

export function decidingFacts(content: Content): Pairs {
  const { subjects, key, decision, decisions } = content.logic ?? {};
  const acts = content.contract?.acts?.map(
    (act) =>
      `${act.name}, ${act.outcome ? `for a subject that ${act.outcome}` : `on the decision ${act.decision}`}` +
      (act.repeat ? ", in each run" : ", once"),
  );
  return [
    ["Who decides", MODES[content.mode ?? "rules"]],
    [
      "One decision",
      subjects
        ? `For each ${[subjects.group_by].flat().join(" and ")} in ${subjects.from}`
        : "For each run's input",
    ],
    key && ["It is known by", <Expression key="key" source={key} as="value" />],
    [
      "Passed means",
      decision ? (
        <Expression key="decision" source={decision} as="value" />
      ) : (
        (decisions?.passed ?? "approve")
      ),
    ],
    decision && decisions?.passed && ["A person's pass, where that is unknown", decisions.passed],
    ["Failed means", decisions?.failed ?? "hold"],
    ["Indeterminate means", decisions?.indeterminate ?? "hold"],
    ["Acts", lines(acts, "None")],
    content.contract?.personal?.length && ["Personal input", content.contract.personal.join(", ")],
    content.input_contract && ["Input must fit", schema(content.input_contract)],
    content.output_contract && ["Outputs must fit", schema(content.output_contract)],
    content.semantics && ["Edition of the language", content.semantics],
  ];
}

function gateInWords({ gate }: Content) {
  if (!gate) return "Off";
  const history = gate.days ? `the last ${plural(gate.days, "day")}` : "the last 50 runs";
  const share = gate.max_flipped_share ?? undefined;
  const checks = [
    gate.acceptance && "The acceptance cases must pass",
    share !== undefined && `At most ${exactPercent(share)} of the subjects of ${history} may flip`,
    gate.second_person && "A second person must publish",
  ];
  return lines(checks, "On, but it sets no limit");
}

function overridesInWords({ overrides }: Content): string {
  if (overrides === "none") return "Not allowed";
  const who = overrides?.team ? `The team ${overrides.team} must approve` : "Any approver";
  return overrides?.self_approve === false ? `${who}, but not whoever asked` : who;
}

export function safeguardFacts(content: Content): Pairs {
  const { thresholds, triggers, external } = content;
  const confidence = thresholds?.auto_execute_above_confidence;
  const ceilings = Object.entries(thresholds?.ceilings ?? {});
  const starts = [
    triggers?.manual !== false && "By a person",
    triggers?.api !== false && "By a program",
    triggers?.data_product && "By new data in a data product",
    triggers?.schedule && scheduleInWords(triggers.schedule),
  ];
  return [
    ["Gate", gateInWords(content)],
    [
      "Ceilings",
      lines(
        ceilings.map(([name, most]) => `${name} above ${pretty(most)} is held`),
        "None",
      ),
    ],
    ["Confidence", `Held unless above ${confidence === undefined ? "90%" : exactPercent(confidence)}`],
    ["If a subject is held", FALLBACKS[content.fallback ?? "hold"]],
    ["Overrides", overridesInWords(content)],
    ["Live runs start", lines(starts, "Never")],
    (external || content.mode === "external") && [
      "The agent",
      lines([
        `Holds a task for ${external?.lease_seconds ?? 120} s`,
        `Must answer within ${external?.sla_seconds ?? 600} s`,
        external?.require_evidence === false ? "Needs no evidence" : "Must cite evidence",
      ]),
    ],
  ];
}

export function hostingFacts(content: Content): Pairs {
  const { identity, surface, display } = content;
  const slots = content.requires?.map(({ slot, kind, description }) =>
    [`${slot} (${READ_KINDS[kind].toLowerCase()})`, description].filter(Boolean).join(": "),
  );
  return [
    identity && ["Publisher", lines([identity.publisher, identity.homepage, identity.contact])],
    surface && [
      "Its own page",
      lines([surface.url, surface.embed, surface.scopes?.join(", "), surface.context?.join(", ")]),
    ],
    content.required_grants?.length && ["Asks for", lines(content.required_grants)],
    slots?.length && ["Slots", lines(slots)],
    content.subscriptions?.length && ["Subscribes to", lines(content.subscriptions)],
    content.subscriptions_endpoint && ["Events go to", content.subscriptions_endpoint],
    content.allowed_origins?.length && ["Allowed origins", lines(content.allowed_origins)],
    display && ["Shown with", lines([display.icon, display.color, display.category])],
  ];
}
