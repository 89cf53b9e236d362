// A review and the people around it, in words.

import { api, type Schema } from "../../api/client";
import { session } from "../../api/session";
import type { Findings } from "../verdict/verdict-view";
import { blockInWords } from "../verdict/wording";

export type Review = Schema<"ReviewDetail">;

/** What a run, or a request to override, puts into a review's context. */
export interface SubjectContext extends Findings {
  rules: (Schema<"RuleVerdict"> & { sentence: string })[];
  if_passed?: string;
  acted?: string[];
  acted_on?: { outcome: string; decision?: string; outputs: Record<string, unknown> };
  signed?: { user_id: string | null; label: string; at: string }[];
  to_follow?: { team: string | null }[];
}

export const KINDS: Record<Review["kind"], string> = {
  resolution: "Held subject",
  approval: "Approval",
  judgment: "Judgment",
  data_request: "Request for data",
};

export const isWaiting = (review: Review): boolean => !review.closed_at;

export function subjectContext({ origin, subject_key, context }: Review): SubjectContext | undefined {
  const known = Array.isArray(context.rules) && (origin === "run" || Boolean(subject_key));
  return known ? (context as unknown as SubjectContext) : undefined;
}

export const nameOf = (review: Review): string =>
  review.subject_key ?? (review.origin === "exception" ? "A run needs attention" : KINDS[review.kind]);

/** The server's question names cards and thresholds by their ids, so a held subject is asked about here. */
export function questionOf(review: Review): { question: string; reason?: string } {
  if (review.pruned_at)
    return { question: nameOf(review), reason: "Its run was pruned, and its question and notes with it." };
  const context = subjectContext(review);
  if (review.origin !== "run" || !context || context.acted_on) return { question: review.question };
  const cards = context.rules
    .filter((rule) => rule.outcome !== "passed")
    .map((rule) => `${rule.outcome === "failed" ? "Failed" : "Undecided"}: ${rule.sentence || rule.rule_id}`);
  const reason =
    [...context.blocked_by.map(blockInWords), ...cards].join(" · ") || "It could not be decided.";
  return { question: `${review.subject_key ?? "This decision"} is held. Does it pass?`, reason };
}

export async function loadDirectory(signal: AbortSignal) {
  const [{ apps }, members, teams] = await Promise.all([
    api.get("/v1/apps", {}, { signal }),
    api.all("/v1/team/members", {}, { signal }),
    api.all("/v1/review-teams", {}, { signal }),
  ]);
  return {
    apps,
    members,
    teams,
    appOf: (review: Review) => apps.find((app) => app.id === review.app_id),
    /** A team that content names may not exist yet. It then goes by that name. */
    teamName: (ref: string) => teams.find((team) => team.id === ref)?.name ?? ref,
    personName: (userId: string) =>
      userId === session.me?.user_id
        ? "you"
        : (members.find((member) => member.user_id === userId)?.email ?? "a former member"),
  };
}

export type Directory = Awaited<ReturnType<typeof loadDirectory>>;

export function holderOf({ assignee_user_id, team_id, owner_only }: Review, directory: Directory): string {
  const team = team_id ? `For ${directory.teamName(team_id)}` : owner_only && "For an owner";
  return [assignee_user_id && `Assigned to ${directory.personName(assignee_user_id)}`, team]
    .filter(Boolean)
    .join(" · ");
}
