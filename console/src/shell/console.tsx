import { useEffect, useState } from "preact/hooks";
import { here, onMove, PlaceContext, replaceAddress } from "../address";
import { api, type Schema } from "../api/client";
import { onSessionEnd, session } from "../api/session";
import { Router } from "../router";
import { Dialogs } from "../ui/dialogs";
import { dismissToasts } from "../ui/toast";
import { NoWorkspace, SignIn, Trouble } from "./entrance";
import { Frame } from "./frame";
import { acceptInvitation, keepInvitation } from "./invitation";
import { finishSignIn } from "./oidc";

type Visitor = { me?: Schema<"Me">; error?: unknown };

/** Takes the token out of a sign-in or invitation link. Says whether the address was one. */
function takeLink(): boolean {
  const link = new URLSearchParams(location.hash.slice(1));
  const [token, invitation] = [link.get("session"), link.get("invitation")];
  if (!token && !invitation) return false;
  if (token) session.begin(token);
  if (invitation) keepInvitation(invitation);
  replaceAddress("#/apps");
  return true;
}

async function identify(): Promise<Visitor> {
  await finishSignIn();
  if (!session.token) return {};
  await acceptInvitation();
  let me = await api.get("/v1/me");
  if (!me.workspace_id && me.workspaces[0]) {
    session.choose(me.workspaces[0].id);
    me = await api.get("/v1/me");
  }
  session.me = me;
  return { me };
}

function Workspace({ me }: { me: Schema<"Me"> }) {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    follow();
    return onMove(follow);
  }, []);
  const place = here();
  return (
    <PlaceContext.Provider value={place}>
      <Frame me={me} place={place}>
        <Router place={place} />
      </Frame>
      <Dialogs />
    </PlaceContext.Provider>
  );
}

export function Console() {
  const [visitor, setVisitor] = useState<Visitor | null>(null);
  useEffect(() => {
    const enter = () => {
      setVisitor(null);
      identify().then(setVisitor, (error) => setVisitor({ error }));
    };
    takeLink();
    enter();
    onMove(() => takeLink() && enter());
    onSessionEnd((ending) => {
      if (ending === "signed_out") dismissToasts();
      setVisitor(ending === "expired" ? { error: "Your session has ended." } : {});
    });
  }, []);

  if (!visitor) return null;
  const { me, error } = visitor;
  if (me) return me.workspace_id ? <Workspace me={me} /> : <NoWorkspace person={me.label} />;
  return session.token && error ? <Trouble error={error} /> : <SignIn error={error} />;
}
