import type { ComponentChildren } from "preact";
import { useBusy } from "./busy";
import { Icon, type IconName } from "./icon";
import { messageOf, toast } from "./toast";

export type ButtonKind = "primary" | "danger" | "quiet";

interface ButtonProps {
  /** The button is busy until this has settled, and a failure becomes a toast. */
  onClick: () => unknown;
  children: ComponentChildren;
  kind?: ButtonKind;
  icon?: IconName;
  /** Shows the icon alone. The text names it. */
  bare?: boolean;
  /** For screen readers, where several buttons have the same text. */
  name?: string;
  disabled?: boolean;
  class?: string;
}

export function Button({ onClick, children, kind, icon, bare, name, disabled, class: extra }: ButtonProps) {
  const { busy, run } = useBusy((error) => toast(messageOf(error), "bad"));
  const label = name ?? (bare ? [children].flat().join("") : undefined);
  return (
    <button
      type="button"
      class={["button", kind, bare && "quiet bare", extra].filter(Boolean).join(" ")}
      onClick={() => run(onClick)}
      disabled={disabled}
      title={bare ? label : undefined}
      aria-label={label}
      aria-busy={busy}
    >
      {icon && <Icon name={icon} />}
      {!bare && children}
    </button>
  );
}

interface SubmitProps {
  children: ComponentChildren;
  kind?: ButtonKind;
  disabled?: boolean;
}

export const Submit = ({ children, kind = "primary", disabled }: SubmitProps) => (
  <button type="submit" class={`button ${kind}`} disabled={disabled}>
    {children}
  </button>
);
