import type Big from "big.js";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { decimal } from "../../api/decimal";
import { parseNumber } from "../../api/json";
import { Submit } from "../../ui/button";
import { SelectField, TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { useKept } from "../../ui/kept";
import { suggestedRange, valuesIn } from "./steps";

/** A range as it is typed, and as it stands in the address. */
export interface Typed {
  param: string;
  from: string;
  to: string;
  step: string;
}

export type Parameters = ReadonlyMap<string, Big>;

const LABELS = { from: "From", to: "To", step: "Step" };

function suggested(param: string, present: Big): Typed {
  const { from, to, step } = suggestedRange(present);
  return { param, from: from.toFixed(), to: to.toFixed(), step: step.toFixed() };
}

/** Throws what is wrong with it. */
export function valuesOf(typed: Typed, parameters: Parameters): Big[] {
  const present = parameters.get(typed.param);
  if (!present) throw new Error(`There is no longer a number called ${typed.param}.`);
  const read = (name: keyof typeof LABELS) => {
    const value = decimal(parseNumber(typed[name], LABELS[name]));
    if (Math.abs(value.e) > 30) throw new Error(`${LABELS[name]}: that has too many digits.`);
    return value;
  };
  return valuesIn({ from: read("from"), to: read("to"), step: read("step") }, present);
}

interface RangeFormProps {
  appId: string;
  parameters: Parameters;
  /** The range whose result is shown. */
  swept?: Typed;
  onSweep: (typed: Typed) => void;
  children: ComponentChildren;
}

export function RangeForm({ appId, parameters, swept, onSweep, children }: RangeFormProps) {
  const sweptText = JSON.stringify(swept ?? null);
  // What was typed belongs to the sweep that it was typed over, so Back shows the earlier range.
  const [edit, setEdit] = useKept<{ over: string; typed: Typed } | null>(`sweep-form.${appId}`, null);
  useEffect(() => void (edit && edit.over !== sweptText && setEdit(null)), [sweptText]);
  const fresh = (param: string) => suggested(param, parameters.get(param) ?? decimal(0));
  const known = [edit?.over === sweptText ? edit.typed : undefined, swept].find(
    (each) => each && parameters.has(each.param),
  );
  const typed = known ?? fresh([...parameters.keys()][0] ?? "");
  const type = (next: Typed) => setEdit({ over: sweptText, typed: next });
  const sweep = () => {
    valuesOf(typed, parameters);
    onSweep(typed);
  };
  return (
    <Form onSubmit={sweep} label="Range">
      <div class="filters">
        <SelectField
          label="Parameter"
          options={[...parameters.keys()].map((name) => [name, name] as const)}
          value={typed.param}
          onChange={(param) => type(fresh(param))}
        />
        {(["from", "to", "step"] as const).map((name) => (
          <TextField
            key={name}
            label={LABELS[name]}
            value={typed[name]}
            onInput={(text) => type({ ...typed, [name]: text })}
            inputMode="decimal"
            size={7}
            required
          />
        ))}
        {children}
        <Submit>Sweep</Submit>
      </div>
    </Form>
  );
}
