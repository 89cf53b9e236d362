import { Badge, Tag } from "../../ui/badges";
import type { Card } from "./content";
import { Expression } from "./expression";
import { ON_FAIL, REVIEW_KINDS } from "./wording";
import "./rules.css";

/** A condition that is being edited is no expression yet. */
const Clause = ({ word, source, as }: { word: string; source: unknown; as: "condition" | "value" }) =>
  typeof source === "string" ? (
    <div class="rule-clause">
      <span>{word}</span>
      <Expression source={source} as={as} />
    </div>
  ) : null;

export const CardBadges = ({ card }: { card: Card }) => (
  <div class="row">
    {card.paused ? <Badge state="paused" /> : !card.require && <Badge state="pending" />}
    {card.on_fail && card.on_fail !== "fail" && <Tag>{ON_FAIL[card.on_fail]}</Tag>}
  </div>
);

export function CardDetails({ card }: { card: Card }) {
  const { kind, team, team_from, may_set } = card.review ?? {};
  const notes = [
    card.id,
    card.decision && `decides “${card.decision}”`,
    card.code && `reason code ${card.code}`,
    kind && `asks for ${REVIEW_KINDS[kind].toLowerCase()}`,
    team && `goes to the team ${team}`,
    may_set?.length && `the person may change ${may_set.join(", ")}`,
  ];
  return (
    <>
      <Clause word="when" source={card.when} as="condition" />
      <Clause word="require" source={card.require} as="condition" />
      <Clause word="team" source={team_from} as="value" />
      <p class="hint">{notes.filter(Boolean).join(" · ")}</p>
    </>
  );
}

export const CardView = ({ card }: { card: Card }) => (
  <li class="card">
    <div class="spread">
      <p class="sentence">{card.sentence || card.id}</p>
      <CardBadges card={card} />
    </div>
    <CardDetails card={card} />
  </li>
);
