import type { ComponentChildren } from "preact";
import {
  useCallback,
  useEffect,
  useErrorBoundary,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "preact/hooks";
import { onRefresh } from "../address";
import { Failed, Loading, Problem } from "./states";

export interface Load<T> {
  /** The last answer. It stays while the next is on its way. */
  data: T | undefined;
  error: unknown;
  /** There is no answer yet for the present `deps`. A reload does not set it. */
  loading: boolean;
  /** Settles when the new answer or its failure is in. Never rejects. */
  reload: () => Promise<void>;
}

/** Loads at first, when `deps` change and on `refresh()`. Of two answers that race, the later request's is shown. */
export function useLoad<T>(produce: (signal: AbortSignal) => Promise<T>, deps: unknown[] = []): Load<T> {
  const question = useMemo(() => ({}), deps);
  const [state, setState] = useState<{ question?: object; data?: T; error?: unknown }>({});
  const latest = useRef({ produce, question });
  latest.current = { produce, question };
  const request = useRef<AbortController | null>(null);

  const reload = useCallback(async () => {
    const { produce, question } = latest.current;
    request.current?.abort();
    request.current = new AbortController();
    const { signal } = request.current;
    try {
      const data = await produce(signal);
      if (!signal.aborted) setState({ question, data });
    } catch (error) {
      if (signal.aborted) return;
      setState((last) => ({ question, error, data: last.question === question ? last.data : undefined }));
    }
  }, []);

  useLayoutEffect(() => {
    reload();
    const stop = onRefresh(reload);
    return () => {
      stop();
      request.current?.abort();
    };
  }, [question]);

  const loading = state.question !== question;
  return { data: state.data, error: loading ? undefined : state.error, loading, reload };
}

/** Calls `reload` again and again while `active`, each time after the last has ended. */
export function usePoll(reload: () => Promise<unknown>, active: boolean, milliseconds = 1000): void {
  useEffect(() => {
    let going = active;
    const wait = () => going && setTimeout(() => going && reload().then(wait), milliseconds);
    wait();
    return () => {
      going = false;
    };
  }, [active, milliseconds]);
}

/** A failed reload is shown above what was loaded before, so nothing typed there is lost. */
export function Loaded<T>({ of, children }: { of: Load<T>; children: (data: T) => ComponentChildren }) {
  const { data, error, loading, reload } = of;
  if (data === undefined) return error ? <Failed error={error} retry={reload} /> : <Loading />;
  return (
    <div class="stack" aria-busy={loading || undefined}>
      <Problem error={error}>
        <button type="button" class="link" onClick={reload}>
          Try again
        </button>
      </Problem>
      {children(data)}
    </div>
  );
}

/** A fault while drawing costs this part of the page, and says so. */
export function Boundary({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((caught) => reportError(caught));
  return error ? <Failed error={error} retry={retry} /> : children;
}
