import { go, refresh, withQuery } from "../../address";
import { api, isRefusal, type Schema } from "../../api/client";
import { may } from "../../api/session";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { count, plural } from "../../ui/format";
import { Padded, Panel } from "../../ui/layout";
import { Notice, Warnings } from "../../ui/states";
import { toast } from "../../ui/toast";
import type { App } from "../app/app";
import { unsavedEdit } from "../edit/kept-edit";
import { Changes } from "../publish/changes";
import { CardView } from "../rules/card-view";
import type { Card } from "../rules/content";
import { whyNotMade } from "./not-made";
import { Reviews } from "./reviews";

type Candidate = Schema<"CandidateView">;

const ORIGINS = {
  feedback: "A reviewer asked for it.",
  precedents: "Reviewers kept giving the same answer.",
  caller: "A program proposed it.",
};

const OUTDATED: Record<string, string> = {
  candidate_closed: "Someone else has added or dismissed this suggestion meanwhile.",
  candidate_stale: "The rules have changed since this was suggested, and it no longer fits them. Dismiss it.",
};

function support({
  origin,
  precedent_ids,
  reproduced_ids,
  contrary_ids = [],
  verdict_diff,
  card_state,
}: Candidate): string {
  const decides = card_state === "compiled";
  return [
    ORIGINS[origin],
    decides &&
      precedent_ids.length > 0 &&
      `It decides ${count(reproduced_ids.length)} of ${plural(precedent_ids.length, "review")} as the person did.`,
    contrary_ids.length > 0 && `It goes against ${plural(contrary_ids.length, "other")}.`,
    decides &&
      verdict_diff &&
      `It would flip ${count(verdict_diff.summary.flippedSubjects)} of ${plural(verdict_diff.summary.totalSubjects, "recent subject")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

async function close({ id: candidate_id }: Candidate, verb: "promote" | "dismiss") {
  try {
    return await api.post(`/v1/rule-candidates/{candidate_id}/${verb}`, { candidate_id });
  } catch (error) {
    const outdated = isRefusal(error) && OUTDATED[error.reason ?? ""];
    throw outdated ? new Error(outdated) : error;
  } finally {
    refresh();
  }
}

async function add(app: App, candidate: Candidate) {
  if (unsavedEdit(app.id))
    throw new Error("You have unsaved edits. Save or discard them before you add a suggestion.");
  if (candidate.card_state !== "pending") {
    const { promoted_to_version: version } = await close(candidate, "promote");
    const impact = { href: `${app.href}/diff`, label: "See the impact" };
    return toast(`The card is in draft ${version}. Nothing is published.`, "good", impact);
  }
  ask({
    title: "This card has no condition yet",
    body: (
      <p>
        Once it is in the draft, nothing can be published until you give it a condition, pause it or remove
        it.
      </p>
    ),
    verb: "Add it and write the condition",
    async act() {
      await close(candidate, "promote");
      go(withQuery(`${app.href}/edit`, { card: candidate.card.id }));
    },
  });
}

function Actions({ app, candidate }: { app: App; candidate: Candidate }) {
  if (candidate.status === "promoted")
    return <Badge state="promoted" label={`Added to draft ${candidate.promoted_to_version}`} />;
  if (candidate.status === "dismissed")
    return <Badge state={candidate.not_made ? "not_made" : "dismissed"} />;
  const dismiss = () => close(candidate, "dismiss").then(() => toast("The suggestion is dismissed."));
  return (
    <>
      {may("operate") && <Button onClick={dismiss}>Dismiss</Button>}
      {app.editable && (
        <Button onClick={() => add(app, candidate)} kind="primary">
          Add to the draft
        </Button>
      )}
    </>
  );
}

export function Suggestion({ app, candidate }: { app: App; candidate: Candidate }) {
  const { card, replaces, card_state, not_made } = candidate;
  const title = not_made
    ? "A rule was asked for"
    : replaces
      ? `A change to “${replaces.sentence || replaces.id}”`
      : "A new card";
  const alone = (one: unknown) => ({ logic: { cards: [one] } });
  const warnings = candidate.warnings.filter((text) => !text.startsWith("The card is pending"));
  const lacksCondition = card_state === "pending" && !not_made;
  return (
    <Panel
      title={title}
      about={not_made ? whyNotMade(app, candidate) : support(candidate)}
      actions={<Actions app={app} candidate={candidate} />}
    >
      {!replaces && !not_made && (
        <ul class="cards">
          <CardView card={card as Card} />
        </ul>
      )}
      {(replaces || lacksCondition || warnings.length > 0) && (
        <Padded>
          {replaces && <Changes before={alone(replaces)} after={alone(card)} />}
          {lacksCondition && (
            <Notice tone="unsure">
              No condition could be worked out from the reviews. Someone must write it.
            </Notice>
          )}
          <Warnings texts={warnings} />
        </Padded>
      )}
      {candidate.precedent_ids.length > 0 && <Reviews candidate={candidate} />}
    </Panel>
  );
}
