import { useRef } from "preact/hooks";
import { Problem } from "../../../ui/states";
import { type Condition, useTranslation, type Value } from "../../rules/conditions";
import { Messages, Place, useBound } from "../bound-fields";
import { ExpressionBox } from "../code/expression-box";
import type { Path } from "../state/draft";
import { useEditor } from "../state/editor";
import { type Unsettled, unsettled } from "../state/unsettled";
import { ConditionsBuilder } from "./conditions-builder";
import { firstFlaw, type Scope, UNCHOSEN } from "./offers";
import { ValueBuilder } from "./value-builder";

interface FormulaProps {
  path: Path;
  label: string;
  as: "condition" | "value";
  /** Without it, a blank formula is left out of the content. */
  required?: boolean;
  hint?: string;
  lines?: Scope["lines"];
}

type Form = { condition: Condition | null; value?: undefined } | { value: Value; condition?: undefined };

export const builtValue = (value: Value): Unsettled => ({
  $unsettled: "value",
  value,
  problem: firstFlaw(value),
});

export const builtCondition = (condition: Condition): Unsettled => ({
  $unsettled: "condition",
  condition,
  problem: firstFlaw(condition),
});

/** One expression, as a builder and as text. A change to either shows in the other. */
export function Formula({ path, label, as, required, hint, lines = [] }: FormulaProps) {
  const { vocabulary } = useEditor();
  const { value: stored, set, problems } = useBound(path);
  const built = unsettled(stored);
  const source = typeof stored === "string" ? stored : "";
  const { translation, error, reload } = useTranslation(source);

  function formNow(): Form | null | undefined {
    if (built?.$unsettled === "value") return { value: built.value };
    if (built?.$unsettled === "condition") return { condition: built.condition };
    if (!source.trim()) return as === "value" ? { value: UNCHOSEN } : { condition: null };
    if (!translation || translation.error) return undefined;
    if (as === "value" && translation.value) return { value: translation.value };
    return translation.condition ? { condition: translation.condition } : null;
  }

  // While one side waits for the server, the other shows what it showed before.
  const form = formNow();
  const last = useRef({ form, source });
  last.current = {
    form: form === undefined ? last.current.form : form,
    source: built ? last.current.source : source,
  };
  const shown = last.current.form;
  const scope = { ...vocabulary, lines };
  const blank = required ? builtValue(UNCHOSEN) : undefined;
  return (
    <Place path={path} hasCode={source !== ""}>
      <fieldset class="formula">
        <legend>{label}</legend>
        <fieldset class="builder" disabled={form === undefined}>
          {shown === null && <p class="hint">The builder cannot show this expression, so it stays text.</p>}
          {shown?.value && (
            <ValueBuilder
              label="Value"
              value={shown.value}
              scope={scope}
              onChange={(next) => set(builtValue(next))}
              onNone={required ? undefined : () => set(undefined)}
            />
          )}
          {shown && !shown.value && (
            <ConditionsBuilder
              label="Condition"
              condition={shown.condition}
              scope={scope}
              onChange={(next) => set(next ? builtCondition(next) : blank)}
            />
          )}
        </fieldset>
        <ExpressionBox
          path={path}
          label={`${label}, as an expression`}
          source={built?.problem ? "" : last.current.source}
          problems={problems}
          onInput={(text) => set(text || blank)}
        />
        <Messages of={problems} />
        {hint && <p class="hint">{hint}</p>}
        <Problem error={error}>
          <button type="button" class="link" onClick={reload}>
            Try again
          </button>
        </Problem>
      </fieldset>
    </Place>
  );
}
