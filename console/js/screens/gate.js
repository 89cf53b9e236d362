// What is shown before there is a workspace to show.

import { beginSignIn, signOut } from "../api/oidc.js";
import { session } from "../api/session.js";
import { button, form, submit } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { problem } from "../ui/states.js";

const card = (title, ...content) =>
  h(
    "main.gate",
    h("div.panel.padded.stack", h("img", { src: "mark.svg", alt: "" }), h("h1", title), content),
  );

export const signInScreen = (error) =>
  card(
    "Sign in to Decisis",
    h("p.muted", "Build decision apps, review what they hold, and audit every run."),
    error && problem(error),
    form("stack", beginSignIn, submit("Sign in")),
  );

export const noWorkspace = () =>
  card(
    "You are not in a workspace yet",
    h("p.muted", `Ask an owner to invite ${session.me.label}, and open the link that they send you.`),
    button("Sign out", signOut),
  );

export const troubleScreen = (error) =>
  card(
    "The console could not start",
    problem(error),
    button("Try again", () => location.reload()),
  );
