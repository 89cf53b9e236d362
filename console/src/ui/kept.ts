// What was typed outlives a change of page, a reload and a new sign-in, until the tab closes or its user signs out.

import { useEffect, useMemo, useState } from "preact/hooks";
import { parse } from "../api/json";
import { session } from "../api/session";
import { toast } from "./toast";

const named = (key: string) => `decisis.${key}@${session.me?.id}`;

export const kept = {
  read<T>(key: string): T | undefined {
    const text = sessionStorage.getItem(named(key));
    return text === null ? undefined : parse<T>(text);
  },
  write(key: string, value: unknown): void {
    try {
      if (value === undefined) kept.forget(key);
      else sessionStorage.setItem(named(key), JSON.stringify(value));
    } catch {
      kept.forget(key);
      toast("This is more than the browser can keep. Save it before you leave this page.", "unsure");
    }
  },
  forget: (key: string): void => sessionStorage.removeItem(named(key)),
};

/** Like `useState`. Each key has its own value. */
export function useKept<T>(key: string, initial: T): [T, (next: T | ((value: T) => T)) => void] {
  const held = useMemo(() => ({ value: kept.read<T>(key) ?? initial }), [key]);
  const [, redraw] = useState({});
  const set = (next: T | ((value: T) => T)) => {
    held.value = next instanceof Function ? next(held.value) : next;
    kept.write(key, held.value);
    redraw({});
  };
  return [held.value, set];
}

/** Has the browser ask before the tab is closed. */
export function useLeaveWarning(unsaved: boolean): void {
  useEffect(() => {
    if (!unsaved) return;
    const warn = (event: Event) => session.token && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);
}
