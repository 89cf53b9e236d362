// The fields in which a fixed value is typed.

import { useId } from "preact/hooks";
import { parse } from "../../../api/json";
import { Button } from "../../../ui/button";
import { valueInWords } from "../../rules/in-words";
import { linesOf, PointWarning, Suggestions, useTyped } from "../bound-fields";
import { askName } from "../names";
import { useEditor } from "../state/editor";
import { firstFlaw, flawOf } from "./offers";

import type { Of } from "./value-builder";

export function Literal({ label, value, onChange, beside }: Of<"number" | "text" | "date">) {
  const { content, set } = useEditor();
  const list = useId();
  const typed = useTyped(value.value, (text) => onChange({ ...value, value: text.trim() }));
  const suggestions = value.kind === "text" ? beside?.samples : undefined;
  const makeParameter = () =>
    askName({
      title: "New parameter",
      taken: Object.keys(content.logic?.params ?? {}),
      body: <p>A parameter is set in one place, and Sweep can try other values of it.</p>,
      add: (name) => {
        set(["logic", "params", name], parse(value.value));
        onChange({ kind: "named", name: "params", path: [name] });
      },
    });
  return (
    <>
      <input
        aria-label={`${label}: ${value.kind}`}
        aria-invalid={flawOf(value) ? true : undefined}
        class={`literal-${value.kind}`}
        {...(value.kind === "date" ? { type: "date" } : { list: suggestions && list })}
        inputMode={value.kind === "number" ? "decimal" : undefined}
        autocomplete="off"
        {...typed}
        onInput={(event) => typed.onInput(event.currentTarget.value)}
      />
      <Suggestions id={list} texts={suggestions} />
      {value.kind === "number" && <PointWarning text={value.value} />}
      {value.kind === "number" && beside && !flawOf(value) && (
        <Button kind="quiet" onClick={makeParameter}>
          Make it a parameter
        </Button>
      )}
    </>
  );
}

export function Items({ label, value, onChange, beside }: Of<"list">) {
  const kind = value.items[0]?.kind ?? (beside?.type === "number" ? "number" : "text");
  const texts = value.items.flatMap((item) =>
    item.kind === kind && (item.kind === "number" || item.kind === "text") ? [item.value] : [],
  );
  const typed = useTyped(texts.join("\n"), (text) =>
    onChange({
      kind: "list",
      items: linesOf(text).map((line) => ({ kind: kind === "number" ? kind : "text", value: line })),
    }),
  );
  if (texts.length < value.items.length) return <span>{valueInWords(value)}</span>;
  // A value may hold a comma, so a list that was typed on one line is pointed out and not parted.
  const joined = texts.length === 1 && kind === "text" ? texts[0]?.split(/\s*[,;]\s*/).filter(Boolean) : [];
  return (
    <>
      <textarea
        aria-label={`${label}: values`}
        aria-invalid={firstFlaw(value) ? true : undefined}
        placeholder="One on each line"
        {...typed}
        onInput={(event) => typed.onInput(event.currentTarget.value)}
      />
      {joined && joined.length > 1 && (
        <span class="hint" role="status">
          This is one value.{" "}
          <button type="button" class="link" onClick={() => typed.onInput(joined.join("\n"))}>
            Make it {joined.length} values
          </button>
        </span>
      )}
    </>
  );
}
