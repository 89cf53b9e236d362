// What can be done to a review short of answering it.

import { api } from "../../api/client";
import { may, session } from "../../api/session";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { SelectField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { toast } from "../../ui/toast";
import { forgetAnswer } from "./answer";
import { type Directory, holderOf, nameOf, type Review } from "./review";

interface ActionsProps {
  review: Review;
  directory: Directory;
  onChange: (review: Review) => unknown;
}

function assign({ review, directory, onChange }: ActionsProps) {
  const people = directory.members.filter(({ role }) => role === "senior_member" || role === "owner");
  const reserved = review.owner_only || (review.kind === "approval" && review.team_id);
  const teams = !reserved || may("configure") ? directory.teams : [];
  const team = teams.find(({ id, name }) => review.team_id === id || review.team_id === name)?.id ?? "";
  ask({
    title: `Assign ${nameOf(review)}`,
    body: (
      <>
        <SelectField
          label="Person"
          name="person"
          options={[["", "Nobody"], ...people.map((member) => [member.user_id, member.email] as const)]}
          defaultValue={review.assignee_user_id ?? session.me?.user_id ?? ""}
        />
        {teams.length > 0 && (
          <SelectField
            label="Team"
            name="team"
            options={[["", "No team"], ...teams.map(({ id, name }) => [id, name] as const)]}
            defaultValue={team}
            hint={review.kind === "approval" && "Only the team's members can give this approval."}
          />
        )}
      </>
    ),
    verb: "Assign",
    act: async (values) => {
      const moved = textOf(values, "team") !== team && { team_id: textOf(values, "team") || null };
      const assignment = { assignee_user_id: textOf(values, "person") || null, ...moved };
      const after = await api.post("/v1/reviews/{review_id}/assign", { review_id: review.id }, assignment);
      toast(`${nameOf(review)}: ${holderOf(after, directory) || "Open to anyone"}.`);
      await onChange(after);
    },
  });
}

const withdraw = ({ review, onChange }: ActionsProps) =>
  ask({
    title: "Withdraw this review?",
    body: <p>It closes with no answer. The subject keeps the decision that it has.</p>,
    verb: "Withdraw",
    kind: "danger",
    act: async () => {
      const after = await api.post("/v1/reviews/{review_id}/cancel", { review_id: review.id });
      forgetAnswer(review);
      await onChange(after);
    },
  });

export const Actions = (props: ActionsProps) => (
  <>
    <Button kind="quiet" onClick={() => assign(props)}>
      Assign
    </Button>
    <Button kind="quiet" onClick={() => withdraw(props)}>
      Withdraw
    </Button>
  </>
);
