import { json } from "@codemirror/lang-json";
import { useMemo, useRef } from "preact/hooks";
import { isObject, type Json, parse, pretty } from "../../../api/json";
import { attempt } from "../../../ui/fields";
import { Messages, useBound } from "../bound-fields";
import { isWithin, type Path, pathText } from "../state/draft";
import type { Wanted } from "../state/editor";
import { unreadable, unsettled } from "../state/unsettled";
import { CodeBox } from "./code-box";

const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\]]|[^\s{}[\],:"]+/g;

/** Where each value of valid JSON starts, by its path, and the first key that is given twice. */
function outline(text: string, root: string) {
  const spans = new Map<string, [number, number]>();
  const tokens = [...text.matchAll(TOKEN)];
  let repeated: string | undefined;
  let next = 0;
  function walk(path: string) {
    const { 0: token = "", index = 0 } = tokens[next++] ?? {};
    if (spans.has(path)) repeated ??= path;
    spans.set(path, [index, index + token.length]);
    if (token !== "{" && token !== "[") return;
    for (let item = 0; !"}]".includes(tokens[next]?.[0] ?? "}"); item++) {
      const key = token === "{" ? (tokens[next++]?.[0] ?? "").slice(1, -1).replaceAll(".", "․") : undefined;
      walk(key === undefined ? `${path}[${item}]` : (path && `${path}.`) + key);
    }
    next++;
  }
  walk(root);
  return { spans, repeated };
}

function read(text: string, path: Path): unknown {
  const { value, error } = attempt(() => parse(text));
  if (error !== undefined) return unreadable(text, `This is not JSON yet: ${error}`);
  if (!path.length && !isObject(value)) return unreadable(text, "The content should be an object.");
  const { repeated } = outline(text, pathText(path));
  return repeated ? unreadable(text, `${repeated} is given twice.`) : value;
}

/** With `optional`, a blank box leaves the key out. */
export function JsonBox({ path, label, optional }: { path: Path; label: string; optional?: boolean }) {
  const { value, set, problems } = useBound(path);
  const typed = useRef<{ text: string; value: unknown } | null>(null);
  const text = useMemo(() => {
    const open = unsettled(value);
    if (open?.$unsettled === "text") return open.text;
    if (typed.current && (typed.current.value ?? undefined) === value) return typed.current.text;
    return value === undefined && optional ? "" : pretty((value ?? null) as Json);
  }, [value, typed.current]);

  function spanOf(place: Wanted): [number, number] {
    const open = unsettled(value);
    if (open) {
      const offset = Number(/position (\d+)/.exec(open.problem ?? "")?.[1] ?? 0);
      return [offset, offset + 1];
    }
    return [...spans()].findLast(([known]) => isWithin(place.path, known))?.[1] ?? [0, 1];
  }
  const spans = useMemo(() => {
    let found: Map<string, [number, number]> | undefined;
    return () => (found ??= outline(text, pathText(path)).spans);
  }, [text]);

  function onInput(next: string) {
    typed.current = { text: next, value: optional && !next.trim() ? undefined : read(next, path) };
    set(typed.current.value);
  }
  return (
    <div class="field">
      <span class="label">{label}</span>
      <CodeBox {...{ path, label, text, onInput, problems, spanOf }} extensions={json} />
      {path.length > 0 && <Messages of={problems} />}
    </div>
  );
}
