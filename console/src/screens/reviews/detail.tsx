import { path, withQuery } from "../../address";
import { api } from "../../api/client";
import { may, session } from "../../api/session";
import { Badge, Tag } from "../../ui/badges";
import { Button } from "../../ui/button";
import { Moment } from "../../ui/format";
import { Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Notice } from "../../ui/states";
import { Actions } from "./actions";
import { AnswerForm, forgetAnswer, UnsavedAnswer } from "./answer";
import { AnswerValues } from "./answer-values";
import { Approvals, Context, Precedents } from "./context";
import {
  type Directory,
  holderOf,
  isWaiting,
  KINDS,
  questionOf,
  type Review,
  subjectContext,
} from "./review";

interface ReviewProps {
  review: Review;
  directory: Directory;
  onChange: (review: Review) => unknown;
}

function Closed({ review }: { review: Review }) {
  const { resolved_by, values, closed_at, status, next_review_id: next } = review;
  const cause = status === "expired" ? "It expired" : "It was withdrawn, or a newer run replaced it";
  return (
    <>
      <UnsavedAnswer review={review} />
      <p>
        {resolved_by ? `Answered by ${resolved_by.label}` : cause}, <Moment at={closed_at} />.{" "}
        {next && <a href={path`#/reviews/${next}`}>Open the next approval</a>}
      </p>
      {values && <AnswerValues values={values} />}
    </>
  );
}

/** Why this person cannot answer it now. */
function obstacleTo({ review, directory }: ReviewProps): string | undefined {
  if (!directory.appOf(review)?.enabled)
    return "This app is disabled. Its reviews can be answered once an owner enables it.";
  if (review.barred?.reason === "own_run")
    return "You started this run, so a second person must give the approval.";
  if (review.barred?.reason === "team_required")
    return `Only a member of ${directory.teamName(review.team_id ?? "")} can give this approval.`;
  return review.barred?.message;
}

function Answering(props: ReviewProps & { reload: () => unknown }) {
  const { review, onChange, reload } = props;
  if (!may("operate")) return <Notice tone="busy">A Senior Member or an owner answers reviews.</Notice>;
  const obstacle = obstacleTo(props);
  const hasSigned = subjectContext(review)?.signed?.some(({ user_id }) => user_id === session.me?.user_id);
  return obstacle ? (
    <>
      <Notice tone="unsure">{obstacle}</Notice>
      <div class="row">
        <Actions {...props} />
      </div>
    </>
  ) : (
    <>
      {hasSigned && (
        <Notice tone="unsure">
          You have signed this already, so a second person must pass it. You can still fail it.
        </Notice>
      )}
      <AnswerForm review={review} onSaved={onChange} onOvertaken={reload}>
        <Actions {...props} />
      </AnswerForm>
    </>
  );
}

function Head({ review, directory }: Omit<ReviewProps, "onChange">) {
  const { app_id, run_id, subject_key: subject, status = "open", expires_at } = review;
  const app = directory.appOf(review);
  const holder = isWaiting(review) && holderOf(review, directory);
  return (
    <div class="row">
      <Badge state={status} label={status === "cancelled" ? "Withdrawn" : undefined} />
      <Tag>{KINDS[review.kind]}</Tag>
      {holder && <span>{holder}</span>}
      {app && <a href={path`#/apps/${app.id}`}>{app.display_name}</a>}
      {run_id && <a href={withQuery(path`#/runs/${run_id}/verdicts`, { subject })}>Its run</a>}
      {subject && <a href={path`#/subjects/${app_id}/${subject}`}>Its whole story</a>}
      {expires_at && isWaiting(review) && (
        <span class="muted">
          Expires <Moment at={expires_at} />
        </span>
      )}
    </div>
  );
}

interface DetailProps extends Omit<ReviewProps, "review"> {
  id: string;
  /** As the list has it. It is shown until the server has said how the review stands now. */
  listed?: Review;
}

export function Detail({ id, listed, directory, onChange }: DetailProps) {
  const load = useLoad((signal) => api.get("/v1/reviews/{review_id}", { review_id: id }, { signal }), [id]);
  const moveOn = (review: Review) => {
    forgetAnswer(review);
    return onChange(review);
  };
  return (
    <Loaded of={{ ...load, data: load.data ?? listed, loading: false }}>
      {(review) => (
        <article class="stack" aria-label="Review">
          <Panel>
            <Padded>
              <Head {...{ review, directory }} />
              <h2 class="asked">{questionOf(review).question}</h2>
              {questionOf(review).reason && <p class="muted">{questionOf(review).reason}</p>}
              <Approvals {...{ review, directory }} />
              {review.proposal && (
                <div class="proposal stack">
                  <p class="eyebrow">
                    Proposed {review.proposal.source === "model" ? "by the model" : "from precedents"}
                  </p>
                  <AnswerValues values={review.proposal.values} />
                  <p>{review.proposal.rationale}</p>
                </div>
              )}
              {isWaiting(review) ? (
                <Answering {...{ review, directory, onChange }} reload={load.reload} />
              ) : (
                <Closed review={review} />
              )}
              {!isWaiting(review) && listed && isWaiting(listed) && (
                <div class="row">
                  <Button onClick={() => moveOn(review)}>Go on to the next</Button>
                </div>
              )}
            </Padded>
          </Panel>
          <Context review={review} />
          {directory.appOf(review) && review.origin !== "exception" && <Precedents review={review} />}
        </article>
      )}
    </Loaded>
  );
}
