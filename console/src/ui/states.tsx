// Loading, empty and refused.

import type { ComponentChildren } from "preact";
import { isRefusal } from "../api/client";
import { roleFor, type Tier } from "../api/session";
import type { Tone } from "./badges";
import { Icon } from "./icon";
import { plainly } from "./plainly";
import { messageOf } from "./toast";

interface EmptyProps {
  title: string;
  children?: ComponentChildren;
  action?: ComponentChildren;
}

export const Empty = ({ title, children, action }: EmptyProps) => (
  <div class="empty">
    <h2>{title}</h2>
    {children && <p>{children}</p>}
    {action}
  </div>
);

export const NeedsRole = ({ tier, what }: { tier: Tier; what: string }) => (
  <Empty title={`${what} needs the ${roleFor(tier)} role`}>
    Ask an owner of the workspace to change your role.
  </Empty>
);

export const Notice = ({ tone, children }: { tone: Tone; children: ComponentChildren }) => (
  <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
    <Icon name={tone === "good" ? "check" : tone === "bad" || tone === "unsure" ? "alert" : "info"} />
    <div>{children}</div>
  </div>
);

export const Warnings = ({ texts }: { texts?: readonly string[] | null }) =>
  texts?.length ? (
    <Notice tone="unsure">
      {texts.map((text) => (
        <p key={text}>{plainly(text)}</p>
      ))}
    </Notice>
  ) : null;

/** Shows nothing if there is no error. */
export const Problem = ({ error, children }: { error: unknown; children?: ComponentChildren }) =>
  error ? (
    <Notice tone="bad">
      <p>{messageOf(error)}</p>
      {isRefusal(error) && error.status >= 500 && error.requestId && (
        <p>
          Request <code>{error.requestId}</code>
        </p>
      )}
      {children}
    </Notice>
  ) : null;

const REFUSED: Record<number, [title: string, advice: string]> = {
  403: ["You do not have access to this", "Ask an owner of the workspace for the role or the grant."],
  404: ["Not found", "It may have been deleted, or belong to another workspace."],
};

export function Failed({ error, retry }: { error: unknown; retry: () => void }) {
  const [title, advice] = (isRefusal(error) && REFUSED[error.status]) || ["This could not be loaded"];
  return (
    <div class="empty" role="alert">
      <h2>{title}</h2>
      <p>{messageOf(error)}</p>
      {advice ? (
        <p>{advice}</p>
      ) : (
        <button type="button" class="button" onClick={() => retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

export const Loading = () => (
  <div class="loading" role="status" aria-label="Loading">
    <i />
    <i />
    <i />
  </div>
);
