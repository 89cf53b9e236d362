// What is shown before there is a workspace to show.

import type { ComponentChildren } from "preact";
import { Button, Submit } from "../ui/button";
import { Form } from "../ui/form";
import { useTitle } from "../ui/layout";
import { Problem } from "../ui/states";
import { beginSignIn, signOut } from "./oidc";

function Card({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle("");
  return (
    <main class="gate">
      <div class="panel padded stack">
        <img src="mark.svg" alt="" />
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

export const SignIn = ({ error }: { error?: unknown }) => (
  <Card title="Sign in to Decisis">
    <p class="muted">Build decision apps, review what they hold, and audit every run.</p>
    <Problem error={error} />
    <Form onSubmit={beginSignIn} footer={<Submit>Sign in</Submit>} />
  </Card>
);

export const NoWorkspace = ({ person }: { person: string }) => (
  <Card title="You are not in a workspace yet">
    <p class="muted">Ask an owner to invite {person}, and open the link that they send you.</p>
    <Button onClick={signOut}>Sign out</Button>
  </Card>
);

export const Trouble = ({ error }: { error: unknown }) => (
  <Card title="The console could not start">
    <Problem error={error} />
    <Button onClick={() => location.reload()}>Try again</Button>
  </Card>
);
