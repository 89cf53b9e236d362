import { refresh } from "../../address";
import { api, type Schema } from "../../api/client";
import { may, ROLES, type Role, session } from "../../api/session";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { ask, revealOnce } from "../../ui/dialogs";
import { SelectField, TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Removal } from "../../ui/removal";
import { Notice } from "../../ui/states";
import { Table } from "../../ui/table";

type Member = Schema<"TeamMember">;

const isMe = (member: Member) => member.user_id === session.me?.user_id;
const roleIn = (values: FormData) => textOf(values, "role") as Role;

const RoleField = ({ held }: { held: Role }) => (
  <SelectField
    label="Role"
    name="role"
    options={Object.entries(ROLES)}
    defaultValue={held}
    hint="A Viewer reads. A Member also runs apps. A Senior Member also resolves reviews, uploads tables and compares versions. An Owner does everything."
  />
);

function showLink({ email, invitation_url }: Schema<"InvitedMember">) {
  refresh();
  revealOnce(`Invitation for ${email}`, { Link: invitation_url });
}

const invite = () =>
  ask({
    title: "Invite a member",
    body: (
      <>
        <TextField
          label="Email"
          name="email"
          type="email"
          required
          hint="No mail is sent. You get a link to pass on."
        />
        <RoleField held="member" />
      </>
    ),
    verb: "Invite",
    act: (values) =>
      api
        .post("/v1/team/invite", {}, { email: textOf(values, "email"), role: roleIn(values) })
        .then(showLink),
  });

const changeRole = (member: Member) =>
  ask({
    title: `Role of ${member.email}`,
    body: (
      <>
        <RoleField held={member.role} />
        {isMe(member) && <Notice tone="unsure">Only another owner can give you this role back.</Notice>}
      </>
    ),
    verb: "Save",
    act: async (values) => {
      await api.put(
        "/v1/team/members/{user_id}/workspace-role",
        { user_id: member.user_id },
        { role: roleIn(values) },
      );
      if (isMe(member)) location.reload();
      else refresh();
    },
  });

function Actions({ member }: { member: Member }) {
  const { user_id, email } = member;
  return (
    <>
      {member.status === "invited" && (
        <Button
          kind="quiet"
          name={`New link for ${email}`}
          onClick={() => api.post("/v1/team/members/{user_id}/invitation", { user_id }).then(showLink)}
        >
          New link
        </Button>
      )}
      {!isMe(member) && (
        <Removal
          verb="Remove"
          name={email}
          remove={() => api.delete("/v1/team/members/{user_id}", { user_id })}
        >
          <p>They lose access to this workspace at once.</p>
        </Removal>
      )}
      <Button kind="quiet" name={`Change role of ${email}`} onClick={() => changeRole(member)}>
        Change role
      </Button>
    </>
  );
}

export function MembersTab() {
  const page = usePage(({ cursor, limit }, signal) =>
    api.get("/v1/team/members", { cursor, limit }, { signal }).then(byCursor),
  );
  return (
    <Panel
      title="Members"
      about="The people who can sign in."
      actions={
        may("owner") && (
          <Button kind="primary" icon="plus" onClick={invite}>
            Invite
          </Button>
        )
      }
    >
      <Paged of={page}>
        {(members) => (
          <Table
            label="Members"
            rows={members}
            rowKey={(member) => member.user_id}
            columns={[
              { heading: "Email", cell: (member) => (isMe(member) ? `${member.email} (you)` : member.email) },
              { heading: "Role", cell: (member) => ROLES[member.role], kind: "tight" },
              { heading: "Status", cell: (member) => <Badge state={member.status} /> },
              may("owner") && {
                heading: "Actions",
                cell: (member) => <Actions member={member} />,
                kind: "actions",
              },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
