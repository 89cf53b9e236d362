import { asText, isNumber, type Json, parseNumber } from "../../../api/json";
import { Button } from "../../../ui/button";
import { attempt, Choice, SelectField } from "../../../ui/fields";
import { textOf } from "../../../ui/form";
import { Padded, Panel } from "../../../ui/layout";
import { optionsOf } from "../../rules/wording";
import { LinesAt, NUMBER_ADVICE, NumberAt, RemoveAt, TextAt } from "../bound-fields";
import { Pick } from "../builder/pick";
import { JsonBox } from "../code/json-box";
import { askName } from "../names";
import { Rename } from "../rename";
import { useEditor } from "../state/editor";
import { unreadable, unsettled } from "../state/unsettled";

const KINDS = {
  number: "Number",
  text: "Text",
  boolean: "Yes or no",
  texts: "List of texts",
  numbers: "List of numbers",
  json: "JSON",
};
type Kind = keyof typeof KINDS;

function kindOf(value: Json): Kind {
  const open = unsettled(value);
  if (open) return open.$unsettled === "text" && open.as ? (open.as as Kind) : "json";
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "boolean";
  if (!Array.isArray(value)) return isNumber(value) ? "number" : "json";
  return value.every((item) => typeof item === "string")
    ? "texts"
    : value.every(isNumber)
      ? "numbers"
      : "json";
}

/** What was there stays, as far as the other kind can hold it. */
function converted(value: Json, kind: Kind): unknown {
  const open = unsettled(value);
  const lines = open?.$unsettled === "text" ? open.text.split("\n") : [value].flat().map(asText);
  const text = lines.join("\n");
  if (kind === "text") return lines.join(", ");
  if (kind === "texts") return lines.filter(Boolean);
  if (kind === "boolean") return value === "true";
  if (kind === "json") return unreadable(JSON.stringify(open ? text : value), "Write the value as JSON.");
  const numbers = attempt(() => lines.map((line) => parseNumber(line, ""))).value;
  if (kind === "number") return numbers?.length === 1 ? numbers[0] : unreadable(text, NUMBER_ADVICE, kind);
  return numbers?.length ? numbers : unreadable(text, NUMBER_ADVICE, kind);
}

function Parameter({ name, value }: { name: string; value: Json }) {
  const { set } = useEditor();
  const path = ["logic", "params", name];
  const kind = kindOf(value);
  return (
    <div class="parameter">
      {kind === "number" && <NumberAt path={path} label={name} required />}
      {kind === "text" && <TextAt path={path} label={name} required />}
      {kind === "boolean" && (
        <Choice checked={value === true} onChange={(checked) => set(path, checked)}>
          {name}
        </Choice>
      )}
      {(kind === "texts" || kind === "numbers") && (
        <LinesAt path={path} label={name} numbers={kind === "numbers"} required />
      )}
      {kind === "json" && <JsonBox path={path} label={name} />}
      <Pick
        label={`Type of ${name}`}
        options={optionsOf(KINDS)}
        value={kind}
        onChange={(next) => set(path, converted(value, next))}
      />
      <Rename kind="param" name={name} />
      <RemoveAt path={path} name={name} />
    </div>
  );
}

export function Parameters() {
  const { content, set, reveal } = useEditor();
  const params = Object.entries(content.logic?.params ?? {});
  const add = () =>
    askName({
      title: "New parameter",
      taken: params.map(([name]) => name),
      body: <SelectField label="Type" name="kind" options={optionsOf(KINDS)} />,
      add: (name, values) => {
        set(["logic", "params", name], converted("", textOf(values, "kind") as Kind));
        reveal({ path: `logic.params.${name}` });
      },
    });
  return (
    <Panel
      title="Parameters"
      about="Limits and lists that cards share."
      actions={
        <Button onClick={add} icon="plus" bare>
          Add parameter
        </Button>
      }
    >
      {params.length > 0 && (
        <Padded>
          {params.map(([name, value]) => (
            <Parameter key={name} name={name} value={value} />
          ))}
        </Padded>
      )}
    </Panel>
  );
}
