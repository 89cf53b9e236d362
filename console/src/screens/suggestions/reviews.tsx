// The reviews behind a suggestion: who answered what, and why.

import { useState } from "preact/hooks";
import { path } from "../../address";
import { api, isRefusal, type Schema } from "../../api/client";
import { asText } from "../../api/json";
import { Badge, Tag } from "../../ui/badges";
import { count, shortId, Value } from "../../ui/format";
import { Loaded, useLoad } from "../../ui/load";
import { Table } from "../../ui/table";

type Review = Schema<"ReviewDetail">;

const AT_FIRST = 5;

/** One that is no longer kept is left out. */
export async function loadReviews(ids: string[], signal: AbortSignal): Promise<Review[]> {
  const load = (review_id: string) =>
    api
      .get("/v1/reviews/{review_id}", { review_id }, { signal })
      .catch((error) => (isRefusal(error, 404) ? [] : Promise.reject(error)));
  return (await Promise.all(ids.map(load))).flat();
}

export const ReviewLink = ({ review }: { review: Review }) => (
  <a href={path`#/reviews/${review.id}`}>{review.subject_key ?? `Review ${shortId(review.id)}`}</a>
);

const reasonOf = ({ feedback, values }: Review) =>
  [values?.note, feedback?.correction].filter(Boolean).join(" ") || null;

export function Reviews({ candidate }: { candidate: Schema<"CandidateView"> }) {
  const { precedent_ids, contrary_ids = [], reproduced_ids } = candidate;
  const [all, setAll] = useState(false);
  const ids = [...contrary_ids, ...precedent_ids];
  const wanted = all ? ids : ids.slice(0, AT_FIRST);
  const load = useLoad((signal) => loadReviews(wanted, signal), [wanted.join()]);
  const fit = ({ id }: Review) =>
    contrary_ids.includes(id)
      ? "Goes against this answer"
      : reproduced_ids.includes(id)
        ? "Decides the same"
        : "Does not settle it";
  return (
    <Loaded of={load}>
      {(reviews) => (
        <div>
          <Table
            label={`Reviews behind “${candidate.card.sentence || candidate.card.id}”`}
            rows={reviews}
            columns={[
              { heading: "Review", cell: (review) => <ReviewLink review={review} /> },
              {
                heading: "Answer",
                cell: ({ values }) =>
                  typeof values?.outcome === "string" ? <Badge state={values.outcome} /> : asText(values),
              },
              { heading: "By", cell: (review) => <Value of={review.resolved_by?.label} /> },
              { heading: "Reason", cell: (review) => <Value of={reasonOf(review)} /> },
              { heading: "The suggestion", cell: (review) => <Tag>{fit(review)}</Tag> },
            ]}
          />
          {wanted.length < ids.length && (
            <div class="padded">
              <button type="button" class="link" onClick={() => setAll(true)}>
                Show all {count(ids.length)} reviews
              </button>
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}
