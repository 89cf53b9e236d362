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

  /** `renewal` says where and how to get the next token, if the issuer gave a way. */
  begin(token, renewal = null) {
    localStorage.setItem("decisis.session", (this.token = token));
    localStorage.setItem("decisis.renewal", JSON.stringify(renewal));
  },

  end() {
    localStorage.removeItem("decisis.session");
    localStorage.removeItem("decisis.renewal");
    this.me = this.token = null;
  },
};

export function may(tier) {
  const ladder = Object.keys(ROLES);
  return ladder.indexOf(session.me?.role) >= ladder.indexOf(NEEDS[tier]);
}

export const roleFor = (tier) => ROLES[NEEDS[tier]];
