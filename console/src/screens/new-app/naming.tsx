import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { go, path, refresh } from "../../address";
import { api, isRefusal } from "../../api/client";
import type { JsonObject } from "../../api/json";
import { Submit } from "../../ui/button";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { useKept } from "../../ui/kept";
import { Padded, Panel } from "../../ui/layout";
import { plainly } from "../../ui/plainly";
import { messageOf, toast } from "../../ui/toast";
import { plainWords } from "../edit/names";
import { USUAL_GATE } from "../edit/usual-gate";

export function slugOf(name: string): string {
  const slug = plainWords(name).join("-").slice(0, 60).replace(/-$/, "");
  return slug.length < 3 && name.trim() ? `app-${slug || "1"}` : slug;
}

interface NamingProps {
  /** Until the user types another. */
  proposed: string;
  /** Throws if the user has yet to settle something. */
  content: () => JsonObject;
  /** Gives the new app its sample. */
  tryOut?: (appId: string) => Promise<unknown>;
  onCreated?: () => void;
  /** The part of the editor to start in. */
  part?: string;
  children?: ComponentChildren;
}

export function Naming({ proposed, content, tryOut, onCreated, part, children }: NamingProps) {
  const [typed, setTyped] = useKept<{ name?: string; slug?: string }>("new-app.names", {});
  const name = typed.name ?? proposed;
  const slug = typed.slug ?? slugOf(name);
  const element = useRef<HTMLParagraphElement>(null);

  async function create() {
    if (!name.trim()) throw new Error("Give the app a name.");
    if (!/^[a-z0-9-]{3,60}$/.test(slug))
      throw new Error("The short name needs 3 to 60 lower-case letters, digits or hyphens.");
    const asked = { slug, display_name: name.trim(), content: { ...content(), gate: USUAL_GATE } };
    const app = await api.post("/v1/apps", {}, asked).catch((error) => {
      if (isRefusal(error, "slug_taken"))
        throw new Error(`Another app has the short name ${slug}. Choose another.`);
      const [first] = isRefusal(error, "invalid_content")
        ? (error.details.errors as { path: string; message: string }[])
        : [];
      const field = first && /\.fields\.(\w+)/.exec(first.path)?.[1];
      throw first ? new Error(`${field ? `Column ${field}: ` : ""}${plainly(first.message)}`) : error;
    });
    await tryOut?.(app.id).catch((error) =>
      toast(`The app was made, but has no sample yet. ${messageOf(error)}`, "bad"),
    );
    const href = path`#/apps/${app.id}/edit` + (part ? `?part=${part}` : "");
    const isHere = element.current?.isConnected;
    setTyped({});
    onCreated?.();
    if (isHere) return go(href);
    toast(`${name} was made.`, "good", { href, label: "Open it" });
    refresh();
  }

  return (
    <Form
      onSubmit={create}
      footer={
        <div class="row">
          <Submit>Create app</Submit>
        </div>
      }
    >
      {children}
      <Panel title="Its name">
        <Padded>
          <div class="names">
            <TextField
              label="Name"
              value={name}
              maxLength={200}
              onInput={(text) => setTyped({ ...typed, name: text })}
            />
            <TextField
              label="Short name"
              value={slug}
              maxLength={60}
              hint="Programs call the app by this. The first publish fixes it."
              onInput={(text) => setTyped({ ...typed, slug: text })}
            />
          </div>
          <p ref={element} class="muted">
            The gate is on: once the app is published, a change that would flip more than 5% of the last 90
            days' subjects is refused. You can change that under Safeguards.
          </p>
        </Padded>
      </Panel>
    </Form>
  );
}
