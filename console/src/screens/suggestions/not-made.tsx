// The answer to a reviewer who asked for a rule and got none.

import { api, type Schema } from "../../api/client";
import { useLoad } from "../../ui/load";
import { Notice, Problem } from "../../ui/states";
import type { App } from "../app/app";
import { loadReviews, ReviewLink } from "./reviews";

type Candidate = Schema<"CandidateView">;

const MOST = 3;
const SHOWN_FOR_MS = 7 * 86_400_000;

export function whyNotMade(app: App, { not_made, card, content_hash }: Candidate): string {
  const unpublished = content_hash === app.draft?.content_hash && content_hash !== app.active?.content_hash;
  const where = unpublished ? `Draft ${app.draft?.version}, which is not published yet,` : "The app";
  if (not_made === "no_room") return "The app has as many cards as it can hold.";
  if (not_made === "already_added") return `${where} has that card already: “${card.sentence || card.id}”`;
  return `${where} already decides such a subject that way.`;
}

export function RecentlyNotMade({ app }: { app: App }) {
  const { data, error } = useLoad(async (signal) => {
    const page = await api.get(
      "/v1/apps/{app_id}/rule-candidates",
      { app_id: app.id, status: "dismissed", limit: 25 },
      { signal },
    );
    const recent = page.data.filter(
      (each) => each.not_made && Date.now() - Date.parse(each.created_at) < SHOWN_FOR_MS,
    );
    return Promise.all(
      recent.slice(0, MOST).map(async (candidate) => ({
        candidate,
        reviews: await loadReviews(candidate.precedent_ids, signal),
      })),
    );
  });
  return (
    <>
      <Problem error={error} />
      {data?.map(({ candidate, reviews: [review] }) => (
        <Notice key={candidate.id} tone="busy">
          <p>
            {review?.resolved_by?.label ?? "A reviewer"} asked for a rule{" "}
            {review && (
              <>
                from <ReviewLink review={review} />
              </>
            )}
            , and no new one was made. {whyNotMade(app, candidate)}
          </p>
        </Notice>
      ))}
    </>
  );
}
