import { path, refresh } from "../../address.js";
import { post, put } from "../../api/client.js";
import { ROLES, may, session } from "../../api/session.js";
import { badge } from "../../ui/badges.js";
import { button, field, input, select } from "../../ui/controls.js";
import { ask, revealOnce } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { panel } from "../../ui/layout.js";
import { byCursor, paged, table } from "../../ui/table.js";
import { removal } from "./removal.js";

const isMe = (member) => member.user_id === session.me.user_id;

const roleField = (value) =>
  field(
    "Role",
    select(Object.entries(ROLES), { name: "role", value }),
    "A Viewer reads. A Member also runs apps. A Senior Member also resolves reviews and compares versions. An Owner does everything.",
  );

function showLink({ email, invitation_url }) {
  refresh();
  revealOnce(`Invitation for ${email}`, { Link: invitation_url });
}

const newLink = (member) => post(path`/v1/team/members/${member.user_id}/invitation`).then(showLink);

const invite = () =>
  ask({
    title: "Invite a member",
    body: [
      field(
        "Email",
        input("email", { type: "email", required: true }),
        "No mail is sent. You get a link to pass on.",
      ),
      roleField("member"),
    ],
    verb: "Invite",
    act: (values) => post("/v1/team/invite", Object.fromEntries(values)).then(showLink),
  });

const changeRole = (member) =>
  ask({
    title: `Role of ${member.email}`,
    body: roleField(member.role),
    verb: "Save",
    act: async (values) => {
      await put(path`/v1/team/members/${member.user_id}/workspace-role`, Object.fromEntries(values));
      if (isMe(member)) location.reload();
      else refresh();
    },
  });

const actions = (member) => [
  member.status === "invited" &&
    button("New link", () => newLink(member), { kind: "quiet", name: `New link for ${member.email}` }),
  !isMe(member) &&
    removal(
      "Remove",
      member.email,
      "They lose access to this workspace at once.",
      path`/v1/team/members/${member.user_id}`,
    ),
  button("Change role", () => changeRole(member), { kind: "quiet", name: `Change role of ${member.email}` }),
];

export function membersTab() {
  const draw = (members) =>
    table(
      "Members",
      [
        ["Email", (member) => [member.email, isMe(member) && h("span.muted", " (you)")]],
        ["Role", (member) => ROLES[member.role], "tight"],
        ["Status", (member) => badge(member.status)],
        may("owner") && ["Actions", actions, "actions"],
      ],
      members,
    );
  return panel(
    {
      title: "Members",
      about: "The people who can sign in.",
      actions: may("owner") && button("Invite", invite, { kind: "primary", icon: "plus" }),
    },
    paged(byCursor("/v1/team/members"), draw),
  );
}
