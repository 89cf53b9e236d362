// What stops a draft whatever reason is given, each with the way past it.

import type { ComponentChildren } from "preact";
import { withQuery } from "../../address";
import type { Schema } from "../../api/client";
import { Button } from "../../ui/button";
import { Notice } from "../../ui/states";
import { toast } from "../../ui/toast";
import type { App } from "../app/app";

function inWords(app: App, { reason, message, details }: Schema<"Obstacle">): ComponentChildren {
  const edit = `${app.href}/edit`;
  if (reason === "pending_cards") {
    return (details.card_ids as string[]).map((id) => (
      <p key={id}>
        The card “{String(app.draft?.cards.find((card) => card.id === id)?.sentence || id)}” has no condition
        yet. <a href={withQuery(edit, { card: id })}>Give it one, pause it or remove it</a>.
      </p>
    ));
  }
  if (reason === "no_cards") {
    return (
      <p>
        The draft has no card in force. <a href={edit}>Add a card</a>.
      </p>
    );
  }
  if (reason === "second_person_required") {
    const copy = () => navigator.clipboard.writeText(location.href).then(() => toast("The link is copied."));
    return (
      <div class="spread">
        <p>
          This draft needs a second person's approval. You changed it last, so another owner must publish it.
          Send them this page.
        </p>
        <Button onClick={copy}>Copy the link</Button>
      </div>
    );
  }
  return <p>{message}</p>;
}

export const Obstacles = ({ app, obstacles }: { app: App; obstacles: Schema<"Obstacle">[] }) => (
  <>
    {obstacles.map((obstacle) => (
      <Notice key={obstacle.reason} tone="bad">
        {inWords(app, obstacle)}
      </Notice>
    ))}
  </>
);
