import { useRef, useState } from "preact/hooks";

/** Runs one act at a time. Show `busy` as `aria-busy`: `disabled` would drop the keyboard's focus. */
export function useBusy(report: (error: unknown) => void) {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  async function run(act: () => unknown): Promise<void> {
    if (running.current) return;
    try {
      const result = act();
      if (!(result instanceof Promise)) return;
      running.current = true;
      setBusy(true);
      await result;
    } catch (error) {
      report(error);
    } finally {
      running.current = false;
      setBusy(false);
    }
  }
  return { busy: busy || undefined, run };
}
