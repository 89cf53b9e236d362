// Who is signed in. `may` decides only what is offered: the API decides what is allowed.

export const ROLES = { viewer: "Viewer", member: "Member", senior_member: "Senior Member", owner: "Owner" };

const NEEDS = { read: "viewer", run: "member", operate: "senior_member", configure: "owner", owner: "owner" };

export const session = {
  me: null,
  token: localStorage.getItem("decisis.session"),
  chosen: localStorage.getItem("decisis.workspace"),

  set workspace(id) {
    localStorage.setItem("decisis.workspace", (this.chosen = id));
  },

  begin(token) {
    localStorage.setItem("decisis.session", (this.token = token));
  },

  end() {
    localStorage.removeItem("decisis.session");
    this.me = this.token = null;
  },
};

export function may(tier) {
  const ladder = Object.keys(ROLES);
  return ladder.indexOf(session.me?.role) >= ladder.indexOf(NEEDS[tier]);
}

export const roleFor = (tier) => ROLES[NEEDS[tier]];
