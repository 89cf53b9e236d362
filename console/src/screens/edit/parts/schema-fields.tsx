import { asText, isObject, type JsonObject } from "../../../api/json";
import { Button } from "../../../ui/button";
import { Choice, SelectField } from "../../../ui/fields";
import { textOf } from "../../../ui/form";
import { Table } from "../../../ui/table";
import { SelectAt, useBound } from "../bound-fields";
import { JsonBox } from "../code/json-box";
import { askName } from "../names";
import { useEditor } from "../state/editor";
import { unsettled } from "../state/unsettled";

const TYPES = [
  ["number", "Number"],
  ["string", "Text"],
  ["boolean", "Yes or no"],
  ["integer", "Whole number"],
  ["array", "List"],
  ["object", "Object"],
] as const;

/** The properties at the top of a JSON Schema as a table, and all of it as JSON. */
export function SchemaFields({ of, noun }: { of: "input_contract" | "output_contract"; noun: string }) {
  const { set } = useEditor();
  const { value } = useBound([of]);
  const schema: JsonObject = isObject(value) ? value : { type: "object" };
  const properties = isObject(schema.properties) ? schema.properties : {};
  const required = Array.isArray(schema.required) ? schema.required.map(asText) : [];
  const without = (name: string) => required.filter((each) => each !== name);

  function remove(name: string) {
    const { [name]: _, ...rest } = properties;
    set([of], { ...schema, properties: rest, ...(schema.required && { required: without(name) }) });
  }

  const add = () =>
    askName({
      title: `New ${noun}`,
      taken: Object.keys(properties),
      body: <SelectField label="Type" name="type" options={TYPES} />,
      add: (name, values) =>
        set([of], { ...schema, properties: { ...properties, [name]: { type: textOf(values, "type") } } }),
    });

  return (
    <>
      {Object.keys(properties).length > 0 && (
        <Table
          label={`Each ${noun}`}
          rows={Object.keys(properties)}
          rowKey={(name) => name}
          columns={[
            { heading: "Name", cell: (name) => <code>{name}</code> },
            {
              heading: "Type",
              cell: (name) => (
                <SelectAt
                  path={[of, "properties", name, "type"]}
                  label={`Type of ${name}`}
                  hideLabel
                  options={TYPES}
                />
              ),
            },
            {
              heading: "Required",
              cell: (name) => (
                <Choice
                  checked={required.includes(name)}
                  onChange={(checked) => set([of, "required"], checked ? [...required, name] : without(name))}
                >
                  <span class="unseen">{name} is required</span>
                </Choice>
              ),
            },
            {
              heading: "Actions",
              kind: "actions",
              cell: (name) => (
                <Button onClick={() => remove(name)} icon="trash" bare>
                  {`Remove ${noun} ${name}`}
                </Button>
              ),
            },
          ]}
        />
      )}
      <div class="row">
        <Button onClick={add} icon="plus" disabled={Boolean(unsettled(value))}>
          Add {noun}
        </Button>
      </div>
      <details>
        <summary>As a JSON Schema</summary>
        <JsonBox path={[of]} label={`Schema of each ${noun}`} optional />
      </details>
    </>
  );
}
