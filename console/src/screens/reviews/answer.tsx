// The form that answers a review, made from its `input_contract`.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { path } from "../../address";
import { api, isRefusal } from "../../api/client";
import { asText, sorted } from "../../api/json";
import { session } from "../../api/session";
import { Submit } from "../../ui/button";
import { attempt, Choice } from "../../ui/fields";
import { Form } from "../../ui/form";
import { kept, useKept, useLeaveWarning } from "../../ui/kept";
import { Notice } from "../../ui/states";
import { messageOf, toast } from "../../ui/toast";
import { type Entry, entriesOf, idOf, kindOfValue, type Typed, typedFor, valuesOf } from "../values/entries";
import { EntryFields } from "../values/fields";
import { AnswerValues } from "./answer-values";
import { nameOf, type Review, subjectContext } from "./review";

const SHORTCUTS = { passed: "P", failed: "F", note: "N" };

interface Draft {
  typed: Typed;
  generalize?: boolean;
}

const draftKey = (review: Review) => `answer.${review.id}`;

export const forgetAnswer = (review: Review): void => kept.forget(draftKey(review));

function entriesFor(review: Review): Entry[] {
  const outputs = subjectContext(review)?.outputs;
  return entriesOf(review.input_contract).map((entry) => {
    const [group, name] = entry.path;
    if (!outputs || group !== "outputs" || !name)
      return entry.required ? entry : { ...entry, label: `${entry.label} (optional)` };
    const now = outputs[name] ?? null;
    const hint = `It is ${now === null ? "unknown" : asText(now)}. A new value counts only with a pass.`;
    return {
      ...entry,
      label: `Change ${name} (optional)`,
      hint,
      kind: now === null ? undefined : kindOfValue(now),
    };
  });
}

/** An earlier try of the user's own may have been saved though its answer was lost. */
const isOwn = (closed: Review, values: unknown) =>
  closed.resolved_by?.label === session.me?.label && sorted(closed.values) === sorted(values);

/** What was typed for a review that has closed meanwhile. */
export function UnsavedAnswer({ review }: { review: Review }) {
  const draft = kept.read<Draft>(draftKey(review));
  if (!draft) return null;
  const { value } = attempt(() => valuesOf(entriesFor(review), draft.typed));
  if (isOwn(review, value)) return null;
  const cause = review.resolved_by
    ? `${review.resolved_by.label} answered first.`
    : "The review closed meanwhile.";
  return (
    <Notice tone="bad">
      <p>
        <strong>Your answer was not saved.</strong> {cause} Yours was:
      </p>
      {value && <AnswerValues values={value} />}
    </Notice>
  );
}

/** A note explains an answer and is no part of it. */
const substance = ({ note: _, ...rest }: Record<string, unknown>) => sorted(rest);

/** Gives the review as it is afterwards, also where someone else came first. */
async function send(review: Review, values: Record<string, unknown>, generalize = false) {
  const { id: review_id, proposal } = review;
  const agrees = proposal && substance(proposal.values) === substance(values);
  const feedback = {
    generalize,
    proposal_verdict: proposal && (agrees ? ("accepted" as const) : ("corrected" as const)),
  };
  try {
    return {
      saved: true,
      after: await api.post("/v1/reviews/{review_id}/resolve", { review_id }, { values, feedback }),
    };
  } catch (error) {
    if (!isRefusal(error, "review_closed")) throw error;
    const after = await api.get("/v1/reviews/{review_id}", { review_id });
    return {
      saved: isOwn(after, values),
      after,
    };
  }
}

interface AnswerFormProps {
  review: Review;
  onSaved: (review: Review) => unknown;
  onOvertaken: () => unknown;
  /** The other things that can be done with the review. */
  children: ComponentChildren;
}

export function AnswerForm({ review, onSaved, onOvertaken, children }: AnswerFormProps) {
  const [draft, setDraft] = useKept<Draft>(draftKey(review), { typed: {} });
  const actions = useRef<HTMLDivElement>(null);
  const entries = entriesFor(review);
  const name = nameOf(review);
  useLeaveWarning(Object.values(draft.typed).some((each) => each?.text));

  /** Where the user has moved on, a failure must say which review it is about. */
  const tellElsewhere = (cause: string, fate = "was not saved") =>
    toast(`Your answer to ${name} ${fate}. ${cause}`, "bad", {
      href: path`#/reviews/${review.id}`,
      label: "Open it",
    });

  async function resolve() {
    const values = valuesOf(entries, draft.typed);
    try {
      const { saved, after } = await send(review, values, draft.generalize);
      if (saved) {
        forgetAnswer(review);
        toast(
          after.next_review_id
            ? `You have signed ${name}. It now waits for the next approval.`
            : `${name} is resolved.`,
        );
        await onSaved(after);
      } else if (actions.current) await onOvertaken();
      else
        tellElsewhere(
          after.resolved_by ? `${after.resolved_by.label} answered first.` : "The review closed meanwhile.",
        );
    } catch (error) {
      const fate = isRefusal(error) && error.status < 500 ? "was not saved" : "may not have been saved";
      if (actions.current) throw new Error(`Your answer ${fate}. ${messageOf(error)}`);
      tellElsewhere(messageOf(error), fate);
    }
  }

  function adoptProposal() {
    const note = idOf({ path: ["note"], label: "" });
    const typed = typedFor(entries, review.proposal?.values);
    setDraft({ ...draft, typed: draft.typed[note]?.text ? { ...typed, [note]: draft.typed[note] } : typed });
    actions.current?.querySelector("button")?.focus();
  }

  return (
    <Form
      label="Answer"
      onSubmit={resolve}
      footer={
        <div class="spread">
          <div class="row" ref={actions}>
            <Submit>Resolve</Submit>
            {review.proposal && (
              <button type="button" class="button" aria-keyshortcuts="A" onClick={adoptProposal}>
                Use the proposal <kbd>A</kbd>
              </button>
            )}
          </div>
          <div class="row">{children}</div>
        </div>
      }
    >
      <EntryFields
        entries={entries}
        typed={draft.typed}
        onChange={(typed) => setDraft({ ...draft, typed })}
        shortcuts={SHORTCUTS}
      />
      {review.origin === "run" && (
        <Choice
          checked={draft.generalize ?? false}
          onChange={(generalize) => setDraft({ ...draft, generalize })}
        >
          Suggest a rule from this answer
        </Choice>
      )}
    </Form>
  );
}
