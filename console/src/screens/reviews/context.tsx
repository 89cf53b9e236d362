// What a reviewer is shown to answer by.

import { path } from "../../address";
import { api } from "../../api/client";
import { Badge } from "../../ui/badges";
import { Moment, percent, Value, words } from "../../ui/format";
import { Facts, Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Table } from "../../ui/table";
import { SubjectRows } from "../verdict/rows";
import { RuleList, VerdictFacts } from "../verdict/verdict-view";
import { AnswerValues } from "./answer-values";
import { type Directory, isWaiting, type Review, type SubjectContext, subjectContext } from "./review";

const OF_A_SUBJECT = new Set(
  "outcome decision if_passed auto confidence blocked_by reason_codes outputs version rules acted acted_on signed to_follow".split(
    " ",
  ),
);

export function Approvals({ review, directory }: { review: Review; directory: Directory }) {
  const { signed = [], to_follow: later = [] } = subjectContext(review) ?? {};
  if (signed.length + later.length === 0) return null;
  const who = (team?: string | null) => (team ? directory.teamName(team) : "Another person");
  return (
    <ol class="approvals" aria-label="Approvals">
      {signed.map(({ label, at }) => (
        <li key={at}>
          <Badge state="passed" label="Signed" /> {label}, <Moment at={at} />
        </li>
      ))}
      <li>
        <Badge state="open" label={isWaiting(review) ? "Now" : "This one"} />{" "}
        {review.team_id ? who(review.team_id) : "This review"}
      </li>
      {later.map(({ team }, at) => (
        <li key={at}>
          <Badge state="later" label="Then" /> {who(team)}
        </li>
      ))}
    </ol>
  );
}

function SinceActedOn({
  context,
  before,
}: {
  context: SubjectContext;
  before: NonNullable<SubjectContext["acted_on"]>;
}) {
  const names = [...new Set([...Object.keys(before.outputs), ...Object.keys(context.outputs)])];
  const rows = [
    { name: "Outcome", was: words(before.outcome), now: words(context.outcome) },
    ...(before.decision ? [{ name: "Decision", was: before.decision, now: context.decision }] : []),
    ...names.map((name) => ({ name, was: before.outputs[name], now: context.outputs[name] })),
  ];
  return (
    <Panel title="Since it was acted on">
      <Table
        label="Changes"
        rows={rows}
        columns={[
          { heading: "Value", cell: ({ name }) => name },
          { heading: "Then", cell: ({ was }) => <Value of={was} /> },
          { heading: "Now", cell: ({ now }) => <Value of={now} /> },
        ]}
      />
    </Panel>
  );
}

export function Context({ review }: { review: Review }) {
  const context = subjectContext(review);
  const others = Object.entries(review.context).filter(([name]) => !context || !OF_A_SUBJECT.has(name));
  return (
    <>
      {context?.acted_on && <SinceActedOn context={context} before={context.acted_on} />}
      {context && (
        <Panel
          title="What the rules found"
          about={context.if_passed && `A pass makes the decision “${context.if_passed}”.`}
        >
          <Padded>
            <VerdictFacts verdict={context} />
          </Padded>
          {context.rules.length > 0 && <RuleList rules={context.rules} />}
        </Panel>
      )}
      {others.length > 0 && review.origin !== "exception" && (
        <Panel title="Context">
          <Padded>
            <Facts pairs={others.map(([name, value]) => [words(name), <Value key={name} of={value} />])} />
          </Padded>
        </Panel>
      )}
      {context && review.run_id && <SubjectRows runId={review.run_id} subjectKey={review.subject_key} />}
    </>
  );
}

export function Precedents({ review }: { review: Review }) {
  const load = useLoad(
    async (signal) => {
      const asked = { app_id: review.app_id, similar_to: review.id, limit: 5 };
      const { precedents } = await api.get("/v1/apps/{app_id}/precedents", asked, { signal });
      return precedents.filter((each) => each.review_id !== review.id);
    },
    [review.id],
  );
  return (
    <Panel title="Precedents">
      <Loaded of={load}>
        {(precedents) =>
          precedents.length === 0 ? (
            <p class="padded muted">None yet. Each resolved review of this app becomes one.</p>
          ) : (
            <ul class="cards">
              {precedents.map((each) => (
                <li key={each.review_id} class="card">
                  <div class="spread">
                    <a href={path`#/reviews/${each.review_id}?status=resolved`}>
                      {each.subject_key ?? each.question}
                    </a>
                    {each.similarity != null && <span class="hint">{percent(each.similarity)} alike</span>}
                  </div>
                  <AnswerValues values={each.values} />
                  <p class="hint">
                    {each.resolved_by.label} · <Moment at={each.resolved_at} />
                  </p>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
