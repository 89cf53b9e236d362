import { refresh } from "../../address";
import { api, type Schema } from "../../api/client";
import { may } from "../../api/session";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { Choice, Group, TextField } from "../../ui/fields";
import { textOf, textsOf } from "../../ui/form";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Removal } from "../../ui/removal";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";

type Team = Schema<"TeamView">;
type Member = Schema<"TeamMember">;

const mayResolve = ({ role }: Member) => role === "senior_member" || role === "owner";

const nameOf = (member: Member) =>
  mayResolve(member) ? member.email : `${member.email} (role too low to resolve)`;

function edit(members: Member[], existing?: Team) {
  // Saving takes several requests. After a failure, the next try goes on with the team that was made.
  let team_id = existing?.id;
  async function save(values: FormData) {
    const given = { name: textOf(values, "name"), description: textOf(values, "description") || null };
    const team = await (team_id
      ? api.patch("/v1/review-teams/{team_id}", { team_id }, given)
      : api.post("/v1/review-teams", {}, given));
    team_id = team.id;
    const wanted = textsOf(values, "members");
    try {
      for (const { user_id } of members) {
        const [isIn, shouldBe] = [team.member_ids?.includes(user_id), wanted.includes(user_id)];
        if (shouldBe && !isIn) await api.post("/v1/review-teams/{team_id}/members", { team_id }, { user_id });
        if (isIn && !shouldBe)
          await api.delete("/v1/review-teams/{team_id}/members/{user_id}", { team_id, user_id });
      }
    } finally {
      refresh();
    }
  }
  ask({
    title: existing ? `Edit ${existing.name}` : "New review team",
    verb: "Save",
    act: save,
    body: (
      <>
        <TextField
          label="Name"
          name="name"
          required
          maxLength={200}
          defaultValue={existing?.name}
          hint={
            existing
              ? "Rules that name this team must be changed too, if you rename it."
              : "Rules send reviews to it by this name."
          }
        />
        <TextField
          label="Description (optional)"
          name="description"
          defaultValue={existing?.description ?? ""}
        />
        <Group legend="Members">
          <div class="grid">
            {members.map((member) => (
              <Choice
                key={member.user_id}
                name="members"
                value={member.user_id}
                defaultChecked={existing?.member_ids?.includes(member.user_id)}
              >
                {nameOf(member)}
              </Choice>
            ))}
          </div>
        </Group>
      </>
    ),
  });
}

const Actions = ({ team, members }: { team: Team; members: Member[] }) => (
  <>
    <Button kind="quiet" name={`Edit ${team.name}`} onClick={() => edit(members, team)}>
      Edit
    </Button>
    <Removal
      verb="Delete"
      name={team.name}
      remove={() => api.delete("/v1/review-teams/{team_id}", { team_id: team.id })}
    >
      <p>Its open approvals wait until they are assigned to another team.</p>
    </Removal>
  </>
);

export function TeamsTab() {
  const page = usePage(async ({ cursor, limit }, signal) => {
    const [teams, members] = await Promise.all([
      api.get("/v1/review-teams", { cursor, limit }, { signal }),
      api.all("/v1/team/members", {}, { signal }),
    ]);
    return { ...byCursor(teams), members };
  });
  const members = page.data?.members ?? [];
  const namesIn = (team: Team) =>
    members.filter((each) => team.member_ids?.includes(each.user_id)).map(nameOf);
  return (
    <Panel
      title="Review teams"
      about="An approval that a rule sends to a team is resolved only by its members."
      actions={
        may("configure") && (
          <Button kind="primary" icon="plus" disabled={!page.data} onClick={() => edit(members)}>
            New team
          </Button>
        )
      }
    >
      <Paged
        of={page}
        empty={<Empty title="No teams">Without one, any Senior Member can resolve a review.</Empty>}
      >
        {(teams) => (
          <Table
            label="Review teams"
            rows={teams}
            rowKey={(team) => team.id}
            columns={[
              { heading: "Name", cell: (team) => team.name },
              { heading: "Description", cell: (team) => team.description },
              {
                heading: "Members",
                cell: (team) => namesIn(team).join(", ") || <span class="muted">Nobody yet</span>,
              },
              may("configure") && {
                heading: "Actions",
                cell: (team) => <Actions team={team} members={members} />,
                kind: "actions",
              },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
