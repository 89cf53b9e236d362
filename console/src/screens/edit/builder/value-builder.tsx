import { Button } from "../../../ui/button";
import type { Options } from "../../../ui/fields";
import type { Named, Value } from "../../rules/conditions";
import { valueInWords } from "../../rules/in-words";
import { useEditor } from "../state/editor";
import { ConditionsBuilder } from "./conditions-builder";
import { Items, Literal } from "./literals";
import {
  blankCondition,
  type describe,
  firstFlaw,
  freeVariable,
  idOf,
  lookupOf,
  offersOf,
  type Purpose,
  type Scope,
  UNCHOSEN,
  within,
} from "./offers";
import { Pick } from "./pick";

interface ValueProps<V extends Value = Value> {
  label: string;
  value: V;
  scope: Scope;
  onChange: (value: Value) => void;
  purpose?: Purpose;
  /** Offers to have no value at all. */
  onNone?: () => void;
  /** Of what it is compared with. */
  beside?: ReturnType<typeof describe>;
}

export type Of<Kind extends Value["kind"]> = ValueProps<Extract<Value, { kind: Kind }>>;

export function ValueBuilder(props: ValueProps) {
  const { label, value, scope, onChange, onNone, purpose = "value" } = props;
  const offers = offersOf(scope, purpose);
  const id = idOf(value, scope);
  const isUnchosen = value.kind === "named" && !value.name;
  return (
    <div class={["aggregate", "calculation"].includes(value.kind) ? "term nested" : "term"}>
      <select
        aria-label={label}
        aria-invalid={(isUnchosen && !onNone) || undefined}
        value={id}
        onChange={({ currentTarget }) => {
          const chosen = offers.find((offer) => offer.id === currentTarget.value);
          if (chosen) onChange(carriedOver(value, chosen.value));
          else onNone?.();
        }}
      >
        {onNone && <option value={idOf(UNCHOSEN, scope)}>None</option>}
        {!offers.some((offer) => offer.id === id) && !(onNone && isUnchosen) && (
          <option value={id}>{isUnchosen ? "Choose…" : valueInWords(value)}</option>
        )}
        {[...Map.groupBy(offers, ({ group }) => group)].map(([group, own]) => (
          <optgroup key={group} label={group}>
            {own.map((offer) => (
              <option key={offer.id} value={offer.id}>
                {offer.label}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {(value.kind === "number" || value.kind === "text" || value.kind === "date") && (
        <Literal {...props} value={value} />
      )}
      {value.kind === "list" && <Items {...props} value={value} />}
      {value.kind === "named" && <Keys {...props} value={value} />}
      {value.kind === "aggregate" && <OverLines {...props} value={value} />}
      {value.kind === "calculation" && <Sides {...props} value={value} />}
    </div>
  );
}

/** What was built already stays, where the new choice has a place for it. */
function carriedOver(last: Value, next: Value): Value {
  if (next.kind === "calculation") {
    if (last.kind === "calculation") return { ...last, operator: next.operator };
    return firstFlaw(last) ? next : { ...next, left: last };
  }
  if (next.kind === "aggregate" && last.kind === "aggregate") {
    const of = next.of && (last.of ?? next.of);
    return {
      ...last,
      function: next.function,
      of,
      variable: of || last.where ? (last.variable ?? next.variable) : null,
    };
  }
  if ((next.kind === "number" || next.kind === "text") && (last.kind === "number" || last.kind === "text")) {
    return { ...next, value: last.value };
  }
  return next;
}

function Keys({ label, value, scope, onChange }: Of<"named">) {
  return lookupOf(value, scope)?.keys.map((key, at) => {
    const step = value.path[at] ?? "";
    return (
      <div key={key} class="term">
        <span>{at ? `and ${key}` : `for ${key}`}</span>
        <ValueBuilder
          label={`${label}: ${key}`}
          value={typeof step === "string" ? { kind: "text", value: step } : step}
          scope={scope}
          onChange={(next) =>
            onChange({ ...value, path: value.path.with(at, next.kind === "text" ? next.value : next) })
          }
        />
      </div>
    );
  });
}

/** Left out where the subject's own lines are all there is to go through. */
export function LinesBuilder({
  label,
  value,
  scope,
  onChange,
}: Omit<Of<"named">, "onChange"> & { onChange: (over: Named) => void }) {
  const own = ["rows", useEditor().content.logic?.subjects?.from];
  const hasOthers = offersOf(scope, "lines").some((offer) => !own.includes((offer.value as Named).name));
  if (value.name === "rows" && !hasOthers) return null;
  return (
    <div class="term">
      <span>of</span>
      <ValueBuilder
        {...{ label, value, scope }}
        purpose="lines"
        onChange={(over) => onChange(over as Named)}
      />
    </div>
  );
}

function OverLines({ label, value, scope, onChange }: Of<"aggregate">) {
  const inner = within(scope, value.over, value.variable);
  const withWhere = (where: typeof value.where) =>
    onChange({
      ...value,
      where,
      variable: where || value.of ? (value.variable ?? freeVariable(scope)) : null,
    });
  return (
    <>
      {value.of && (
        <ValueBuilder
          label={`${label}: of`}
          value={value.of}
          scope={inner}
          onChange={(of) => onChange({ ...value, of })}
        />
      )}
      <LinesBuilder
        label={`${label}: lines`}
        value={value.over}
        scope={scope}
        onChange={(over) => onChange({ ...value, over })}
      />
      {value.where ? (
        <div class="where">
          <span>only lines where</span>
          <ConditionsBuilder label="Filter" condition={value.where} scope={inner} onChange={withWhere} />
        </div>
      ) : (
        <Button kind="quiet" onClick={() => withWhere(blankCondition())}>
          Only some lines
        </Button>
      )}
    </>
  );
}

const SIGNS: Options<"+" | "-" | "*" | "/"> = [
  ["+", "+"],
  ["-", "−"],
  ["*", "×"],
  ["/", "÷"],
];

function Sides({ label, value, scope, onChange }: Of<"calculation">) {
  const { operator } = value;
  return (
    <>
      <ValueBuilder
        label={`${label}: first`}
        value={value.left}
        scope={scope}
        onChange={(left) => onChange({ ...value, left })}
      />
      {operator === "days" || operator === "distance" ? (
        <span>{operator === "days" ? "to" : "and"}</span>
      ) : (
        <Pick
          label={`${label}: sign`}
          options={SIGNS}
          value={operator}
          onChange={(sign) => onChange({ ...value, operator: sign })}
        />
      )}
      <ValueBuilder
        label={`${label}: second`}
        value={value.right}
        scope={scope}
        onChange={(right) => onChange({ ...value, right })}
      />
    </>
  );
}
