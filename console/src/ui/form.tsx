import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { isRefusal } from "../api/client";
import { useBusy } from "./busy";
import { Problem } from "./states";
import { messageOf, toast } from "./toast";

interface FormProps {
  onSubmit: (values: FormData) => unknown;
  children?: ComponentChildren;
  /** Stands below the failure. */
  footer?: ComponentChildren;
  class?: string;
  label?: string;
}

/** The API starts a refusal with the path of its field. If that field is in the form, its label takes the path's place. */
function inLabels(error: unknown, form: HTMLFormElement): unknown {
  const [, name = "", problem] = (isRefusal(error) && error.message.match(/^(?:\w+\.)*(\w+): (.*)$/s)) || [];
  const label = (form.elements.namedItem(name) as HTMLInputElement | null)?.labels?.[0]?.textContent;
  return label ? `${label.replace(" (optional)", "")}: ${problem}` : error;
}

/** Keeps what was typed. A failure is shown in place, or as a toast if the user has gone elsewhere. */
export function Form({ onSubmit, children, footer, class: look = "stack", label }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const [failure, setFailure] = useState<unknown>(null);
  const { busy, run } = useBusy((error) =>
    form.current?.isConnected ? setFailure(inLabels(error, form.current)) : toast(messageOf(error), "bad"),
  );
  return (
    <form
      ref={form}
      class={look}
      aria-label={label}
      aria-busy={busy}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        const values = new FormData(event.currentTarget, event.submitter);
        setFailure(null);
        run(() => onSubmit(values));
      }}
    >
      {children}
      <Problem error={failure} />
      {footer}
    </form>
  );
}

/** Without the spaces around it. */
export const textOf = (values: FormData, name: string): string => String(values.get(name) ?? "").trim();

export const textsOf = (values: FormData, name: string): string[] => values.getAll(name).map(String);
