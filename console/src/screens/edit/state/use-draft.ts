import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Json } from "../../../api/json";
import { useLoad } from "../../../ui/load";
import { keepEdit, onEdit, unsavedEdit } from "../kept-edit";
import { isSame, type Path, pathText, withValue } from "./draft";
import { pause } from "./pause";
import type { Stored } from "./stored";
import { allUnsettled, settle, withOutcomes } from "./unsettled";

const SETTLE_MS = 120;
const MOST_UNDONE = 100;

/** The draft is the unsaved edit, or else what is stored. */
export function useDraft(appId: string, loaded: Stored) {
  const [, redraw] = useState({});
  useLayoutEffect(() => onEdit(() => redraw({})), []);
  const stored = useMemo(() => ({ ...loaded }), [loaded]);
  const latest = useRef(stored);
  latest.current = stored;
  const history = useRef<{ draft: Json; at?: string }[]>([]);

  const current = () => unsavedEdit(appId)?.draft ?? latest.current.content;

  function keep(draft: Json, base = (unsavedEdit(appId) ?? { base: latest.current.hash }).base) {
    keepEdit(appId, isSame(draft, latest.current.content) ? undefined : { base, draft });
  }

  /** Changes that follow each other `at` one place are undone together. */
  function change(make: (draft: Json) => Json | undefined, at?: string) {
    const [draft, steps] = [current(), history.current];
    if (at === undefined || steps.at(-1)?.at !== at)
      history.current = [...steps, { draft, at }].slice(-MOST_UNDONE);
    keep(make(draft) ?? {});
  }

  /** The draft as it is now, with all that the server could settle. What is typed meanwhile stays. */
  async function settled(): Promise<Json> {
    const draft = current();
    const outcomes = await settle(draft);
    if (outcomes.size && unsavedEdit(appId)) keep(withOutcomes(current(), outcomes));
    return withOutcomes(draft, outcomes);
  }

  const edit = unsavedEdit(appId);
  const draft = current();
  const open = useMemo(() => allUnsettled(draft), [draft]);
  const isWaiting = open.some(({ item }) => !item.problem);
  const settling = useLoad(
    async (signal) => isWaiting && pause(SETTLE_MS, signal).then(settled),
    [isWaiting && draft],
  );
  useEffect(() => {
    if (edit && isSame(edit.draft, stored.content)) keepEdit(appId, undefined);
  }, [stored]);

  return {
    draft,
    stored,
    open,
    settling,
    settled,
    change,
    isUnsaved: edit !== undefined,
    isOutdated: edit !== undefined && edit.base !== stored.hash,
    base: () => (unsavedEdit(appId) ?? { base: latest.current.hash }).base,
    canUndo: history.current.length > 0,
    set(path: Path, value: unknown): void {
      const isTyped = !Array.isArray(value) && value !== undefined;
      change((last) => withValue(last, path, value as Json), isTyped ? pathText(path) : undefined);
    },
    undo(): void {
      const step = history.current.pop();
      if (step) keep(step.draft);
    },
    discard: () => change(() => latest.current.content),
    /** What was typed while the save was under way stays an edit, now of what was saved. */
    saved(content: Json, hash: string): void {
      const draft = current();
      Object.assign(latest.current, { content, hash });
      keep(draft, hash);
    },
  };
}

export type Draft = ReturnType<typeof useDraft>;
