import { setQuery, useQuery } from "../../address";
import { api } from "../../api/client";
import { Segments } from "../../ui/fields";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import type { App } from "../app/app";
import { RecentlyNotMade } from "./not-made";
import { Suggestion } from "./suggestion";

const STATUSES = [
  ["open", "Open"],
  ["promoted", "Added"],
  ["dismissed", "Dismissed"],
] as const;

export function SuggestionsTab({ app }: { app: App }) {
  const query = useQuery();
  const [status, label] = STATUSES.find(([each]) => each === query.status) ?? STATUSES[0];
  const page = usePage(
    ({ cursor, limit }, signal) =>
      api
        .get("/v1/apps/{app_id}/rule-candidates", { app_id: app.id, status, cursor, limit }, { signal })
        .then(byCursor),
    [status],
    { size: 10 },
  );
  const none = (
    <Panel>
      <Empty title={`No ${label.toLowerCase()} suggestions`}>
        One appears when reviewers keep giving the same answer, or ask for a rule as they resolve.
      </Empty>
    </Panel>
  );
  return (
    <>
      <Segments
        label="Suggestions shown"
        options={STATUSES}
        value={status}
        onChange={(each) => setQuery({ status: each })}
      />
      {status === "open" && <RecentlyNotMade app={app} />}
      <Paged of={page} empty={none}>
        {(candidates) => (
          <div class="stack">
            {candidates.map((candidate) => (
              <Suggestion key={candidate.id} app={app} candidate={candidate} />
            ))}
          </div>
        )}
      </Paged>
    </>
  );
}
