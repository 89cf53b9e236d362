import { isObject, type Json } from "../../../api/json";
import { Button } from "../../../ui/button";
import { Choice, TextField } from "../../../ui/fields";
import { cellText } from "../../rules/cell-text";
import { type DecisionTable, outputsOf } from "../../rules/content";
import { HIT_POLICIES, optionsOf } from "../../rules/wording";
import {
  CheckAt,
  LinesAt,
  OwnProblems,
  Place,
  SelectAt,
  sameOptions,
  TextAt,
  useBound,
  useTyped,
} from "../bound-fields";
import { builtValue, Formula } from "../builder/formula";
import { type Scope, UNCHOSEN } from "../builder/offers";
import { typeOfCell } from "../builder/vocabulary";
import { unused } from "../names";
import type { Path } from "../state/draft";
import { useEditor } from "../state/editor";
import { unsettled } from "../state/unsettled";
import { type CellMaker, cellMaker, withColumn } from "./cells";

interface TableProps {
  name: string;
  table: DecisionTable;
  scope: Scope;
}

const holdsNumbers = (table: DecisionTable, column: number) =>
  table.rows.slice(0, 50).some((cells) => typeOfCell(cells[column]) === "number");

function Inputs({ name, table, scope }: TableProps) {
  const { set } = useEditor();
  const path = ["logic", "tables", name];
  const heading = {
    name: unused(
      "Test",
      table.inputs.map((input) => input.name),
      " ",
    ),
    value: builtValue(UNCHOSEN),
  };
  return (
    <>
      {table.inputs.map((input, at) => (
        <div key={at} class="removable" role="group" aria-label={`Test ${at + 1}`}>
          <div class="table-column">
            <TextAt path={[...path, "inputs", at, "name"]} label="Heading" required />
            <Formula
              path={[...path, "inputs", at, "value"]}
              label="It tests"
              as="value"
              required
              lines={scope.lines}
            />
            {typeof input.values === "string" ? (
              <TextAt path={[...path, "inputs", at, "values"]} label="Allowed values" />
            ) : (
              <LinesAt
                path={[...path, "inputs", at, "values"]}
                label="Allowed values"
                placeholder="Any"
                numbers={holdsNumbers(table, at)}
              />
            )}
          </div>
          <Button onClick={() => set(path, withColumn(table, "inputs", at))} icon="trash" bare>
            {`Remove column ${input.name}`}
          </Button>
        </div>
      ))}
      <div class="row">
        <Button
          icon="plus"
          onClick={() =>
            set(path, withColumn(table, "inputs", table.inputs.length, { heading, cell: () => "-" }))
          }
        >
          Add a column to test
        </Button>
      </div>
    </>
  );
}

function Outputs({ name, table, scope }: TableProps) {
  const { set } = useEditor();
  const path = ["logic", "tables", name];
  const names = outputsOf(table);
  const cell = () => cellMaker(name, table, scope)(table.inputs.length + names.length, "");
  return (
    <>
      {names.map((output, at) => {
        const own = [...path, "outputs", at];
        const hasValues = isObject(table.outputs[at]);
        return (
          <div key={at} class="removable" role="group" aria-label={`Result ${at + 1}`}>
            <div class="fields">
              <TextAt path={hasValues ? [...own, "name"] : own} label="Heading" required />
              {hasValues ? (
                <LinesAt
                  path={[...own, "values"]}
                  label="Allowed values"
                  placeholder="Any"
                  hint="One on each line, the weightiest first"
                  numbers={holdsNumbers(table, table.inputs.length + at)}
                />
              ) : (
                <div class="beside-field">
                  <Button kind="quiet" onClick={() => set(own, { name: output })}>
                    List its allowed values
                  </Button>
                </div>
              )}
            </div>
            <Button
              onClick={() => set(path, withColumn(table, "outputs", at))}
              disabled={names.length === 1}
              icon="trash"
              bare
            >
              {`Remove column ${output}`}
            </Button>
          </div>
        );
      })}
      <div class="row">
        <Button
          icon="plus"
          onClick={() => {
            const blank = cell();
            set(
              path,
              withColumn(table, "outputs", names.length, {
                heading: unused("result", names),
                cell: () => blank,
              }),
            );
          }}
        >
          Add a column of results
        </Button>
      </div>
    </>
  );
}

function DefaultCell({ path, label, make }: { path: Path; label: string; make: (text: string) => Json }) {
  const { value = null, set, error } = useBound(path);
  const open = unsettled(value);
  const typed = useTyped(open?.$unsettled === "cell" ? open.text : cellText(value, "output"), (text) =>
    set(make(text)),
  );
  return (
    <Place path={path}>
      <TextField label={label} error={error} {...typed} />
    </Place>
  );
}

function Default({ name, table, cell }: { name: string; table: DecisionTable; cell: CellMaker }) {
  const { set } = useEditor();
  const path = ["logic", "tables", name, "default"];
  const [names, given] = [outputsOf(table), table.default];
  const collects = (table.hit === "collect" || table.hit === "output_order") && !table.aggregate;
  const blank = () => (collects ? [] : names.map((_, at) => cell(table.inputs.length + at, "")));
  const steps: Path[] = Array.isArray(given)
    ? given.map((_, at) => [at])
    : isObject(given) && !unsettled(given)
      ? names.map((each) => [each])
      : [[]];
  return (
    <>
      <Choice checked={given !== undefined} onChange={(has) => set(path, has ? blank() : undefined)}>
        {collects ? "If no row matches, give an empty list" : "If no row matches, give a default"}
      </Choice>
      {given !== undefined && (
        <div class="fields">
          {steps.map((step, at) => (
            <DefaultCell
              key={at}
              path={[...path, ...step]}
              label={step.length ? `Default of ${names[at]}` : "Default"}
              make={(text) => cell(table.inputs.length + at, text)}
            />
          ))}
        </div>
      )}
      {steps[0]?.length !== 0 && <OwnProblems path={path} />}
    </>
  );
}

export function Matching({ name, table, scope }: TableProps) {
  const path = ["logic", "tables", name];
  return (
    <>
      <div class="fields">
        <SelectAt
          path={[...path, "hit"]}
          label="Matching"
          options={optionsOf(HIT_POLICIES)}
          fallback="unique"
        />
        {(table.hit === "collect" || table.aggregate) && (
          <SelectAt
            path={[...path, "aggregate"]}
            label="Of their results, give"
            options={[["", "A list"], ...sameOptions(["sum", "min", "max", "count"])]}
          />
        )}
      </div>
      <Default name={name} table={table} cell={cellMaker(name, table, scope)} />
    </>
  );
}

export function Columns(props: TableProps) {
  const { name, table } = props;
  const { set, content } = useEditor();
  const path = ["logic", "tables", name];
  const each = { name: "line", value: content.logic?.subjects ? "rows" : builtValue(UNCHOSEN) };
  return (
    <div class="stack">
      <Inputs {...props} />
      <Outputs {...props} />
      <Choice
        checked={Boolean(table.each)}
        onChange={(isOn) => set([...path, "each"], isOn ? each : undefined)}
      >
        Look up each line by itself, and give a list of results
      </Choice>
      {table.each && (
        <div class="table-column">
          <TextAt path={[...path, "each", "name"]} label="A line is called" required />
          <Formula path={[...path, "each", "value"]} label="The lines" as="value" required />
        </div>
      )}
      <CheckAt path={[...path, "lenient"]}>A missing value fails a test, and does not leave it open</CheckAt>
    </div>
  );
}
