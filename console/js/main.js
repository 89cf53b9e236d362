import { finishSignIn } from "./api/oidc.js";
import { acceptInvitation, takeInvitationLink } from "./api/invitation.js";
import { EXACT } from "./api/json.js";
import { get } from "./api/client.js";
import { session } from "./api/session.js";
import { here, replaceAddress } from "./address.js";
import { show } from "./router.js";
import { noWorkspace, signInScreen, troubleScreen } from "./screens/gate.js";
import { shell } from "./shell.js";
import { fill } from "./ui/dom.js";

const root = document.getElementById("root");
let frame = null;

function takeSignInLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("session");
  if (!token) return;
  session.begin(token);
  replaceAddress("#/apps");
  frame = null;
}

async function identify() {
  let me = await get("/v1/me");
  if (!me.workspace_id && me.workspaces.length) {
    session.workspace = me.workspaces[0].id;
    me = await get("/v1/me");
  }
  session.me = me;
}

function withoutFrame(screen) {
  frame = null;
  document.title = "Decisis";
  fill(root, screen);
}

async function render() {
  takeSignInLink();
  if (takeInvitationLink()) frame = null;
  if (!session.token) return withoutFrame(signInScreen());
  if (!frame) {
    await acceptInvitation();
    await identify();
    if (!session.me.workspace_id) return withoutFrame(noWorkspace());
    frame = shell();
    fill(root, frame.element);
  }
  await show(here(), frame);
}

function renderOrExplain() {
  render().catch((error) => withoutFrame(session.token ? troubleScreen(error) : signInScreen(error)));
}

async function start() {
  if (!EXACT) {
    const why = "This browser would round the numbers in your rules. Use a current one, with JSON.rawJSON.";
    return withoutFrame(troubleScreen(new Error(why)));
  }
  addEventListener("hashchange", renderOrExplain);
  addEventListener("decisis:refresh", renderOrExplain);
  addEventListener("decisis:expired", () => withoutFrame(signInScreen(new Error("Your session has ended."))));
  try {
    await finishSignIn();
  } catch (error) {
    return withoutFrame(signInScreen(error));
  }
  renderOrExplain();
}

start();
