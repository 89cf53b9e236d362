import { go, type Query, withQuery } from "../../address";
import { session } from "../../api/session";
import { Segments, SelectField } from "../../ui/fields";
import type { Filter } from "./queue-state";
import { type Directory, isWaiting, KINDS, type Review } from "./review";

const VIEWS = {
  waiting: { label: "Waiting", noun: "waiting" },
  mine: { label: "Mine", noun: "assigned to you" },
  open: { label: "Unassigned", noun: "unassigned" },
  resolved: { label: "Resolved", noun: "resolved" },
  expired: { label: "Expired", noun: "expired" },
  cancelled: { label: "Withdrawn", noun: "withdrawn or replaced" },
};
type View = keyof typeof VIEWS;

const viewOf = ({ status = "" }: Query): View =>
  Object.hasOwn(VIEWS, status) ? (status as View) : "waiting";

export const nounOf = (query: Query): string => VIEWS[viewOf(query)].noun;

/** The part of the address that says which reviews are listed. */
export const chosenIn = ({ status, app_id, kind, team_id }: Query): Query => ({
  status,
  app_id,
  kind,
  team_id,
});

export function filterOf(query: Query): Filter {
  const view = viewOf(query);
  const narrowed = {
    app_id: query.app_id,
    team_id: query.team_id,
    kind: query.kind as Review["kind"] | undefined,
  };
  if (view === "waiting") return { ...narrowed, waiting: true };
  if (view === "mine") return { ...narrowed, status: "assigned", assignee_user_id: session.me?.user_id };
  return { ...narrowed, status: view };
}

/** Whether a listed review still belongs in the list after a change. */
export const stillFits = (review: Review, filter: Filter): boolean =>
  (filter.waiting ? isWaiting(review) : filter.status === review.status) &&
  (!filter.assignee_user_id || filter.assignee_user_id === review.assignee_user_id) &&
  (!filter.team_id || filter.team_id === review.team_id);

export function Filters({ query, directory: { apps, teams } }: { query: Query; directory: Directory }) {
  const change = (more: Query) => go(withQuery("#/reviews", { ...chosenIn(query), ...more }));
  return (
    <div class="spread inbox-filters">
      <Segments
        label="Status"
        options={Object.entries(VIEWS).map(([view, { label }]) => [view, label])}
        value={viewOf(query)}
        onChange={(status) => change({ status })}
      />
      <div class="filters">
        <SelectField
          label="App"
          hideLabel
          options={[["", "All apps"], ...apps.map((app) => [app.id, app.display_name] as const)]}
          value={query.app_id ?? ""}
          onChange={(app_id) => change({ app_id })}
        />
        <SelectField
          label="Kind"
          hideLabel
          options={[["", "All kinds"], ...Object.entries(KINDS)]}
          value={query.kind ?? ""}
          onChange={(kind) => change({ kind })}
        />
        {teams.length > 0 && (
          <SelectField
            label="Team"
            hideLabel
            options={[["", "All teams"], ...teams.map((team) => [team.id, team.name] as const)]}
            value={query.team_id ?? ""}
            onChange={(team_id) => change({ team_id })}
          />
        )}
      </div>
    </div>
  );
}
