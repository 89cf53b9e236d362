import { useLayoutEffect, useRef } from "preact/hooks";
import { isRefusal } from "../api/client";
import { Icon } from "./icon";
import { plainly } from "./plainly";
import { createStore } from "./store";

interface Toast {
  message: string;
  tone: "good" | "unsure" | "bad";
  link?: { href: string; label: string };
}

const SECONDS = { good: 4, unsure: 12 };
const toasts = createStore<Toast[]>([]);

export const messageOf = (error: unknown): string =>
  isRefusal(error) ? plainly(error.message) : error instanceof Error ? error.message : String(error);

const dismiss = (gone: Toast) => toasts.update((all) => all.filter((each) => each !== gone));

export const dismissToasts = (): void => toasts.update(() => []);

/** Shown on whichever page the user is. A failure stays until it is dismissed; the rest give way to the next. */
export function toast(message: string, tone: Toast["tone"] = "good", link?: Toast["link"]): void {
  const added = { message, tone, link };
  toasts.update((all) => [...all.filter((each) => each.tone === "bad" && each.message !== message), added]);
  if (tone !== "bad") setTimeout(() => dismiss(added), SECONDS[tone] * 1000);
}

export function Toasts() {
  const shown = toasts.useValue();
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Opened afresh, so that it lies above any dialog.
    place.current?.togglePopover(false);
    place.current?.togglePopover(true);
  }, [shown]);
  return (
    <div id="toasts" ref={place} role="status" popover="manual">
      {shown.map((each) => (
        <div key={each.message} class={`toast ${each.tone}`}>
          <Icon name={each.tone === "good" ? "check" : "alert"} />
          <p>
            {each.message} {each.link && <a href={each.link.href}>{each.link.label}</a>}
          </p>
          {each.tone !== "good" && (
            <button
              type="button"
              class="link"
              aria-label="Dismiss this message"
              onClick={() => dismiss(each)}
            >
              <Icon name="cross" />
            </button>
          )}
        </div>
      ))}
    </div>
  );
}
