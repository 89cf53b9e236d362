import { Button } from "../../../ui/button";
import { words } from "../../../ui/format";
import type { Condition, Value } from "../../rules/conditions";
import type { FieldType } from "../../rules/content";
import { OPERATORS, QUANTIFIERS } from "../../rules/in-words";
import { optionsOf } from "../../rules/wording";
import {
  blankCondition,
  blankOf,
  describe,
  flawOf,
  freeVariable,
  likeliestLines,
  type Scope,
  UNCHOSEN,
  within,
} from "./offers";
import { Pick } from "./pick";
import { LinesBuilder, ValueBuilder } from "./value-builder";

type Test = Extract<Condition, { kind: "comparison" | "presence" }>;
type Operator = keyof typeof OPERATORS | "filled" | "blank";

const LABELS = { ...OPERATORS, filled: "is filled in", blank: "is blank" };
const OF_DATES = { "<": "is before", "<=": "is on or before", ">": "is after", ">=": "is on or after" };
const ORDERED: Operator[] = ["<=", "<", ">=", ">", "==", "!="];
const BY_TYPE: Partial<Record<FieldType, Operator[]>> = {
  number: [...ORDERED, "in", "not_in"],
  date: ORDERED,
  timestamp: ORDERED,
  boolean: ["==", "!="],
  text: ["==", "!=", "in", "not_in", "contains", "not_contains", "starts_with", "ends_with"],
};
const MOST_NESTED = 3;

interface BuilderProps<C> {
  label: string;
  condition: C;
  scope: Scope;
  onChange: (condition: Condition | null) => void;
  depth?: number;
}

/** A list of conditions, of which all or any must hold. It may be empty, and one alone needs no group. */
export function ConditionsBuilder({
  label,
  condition,
  scope,
  onChange,
  depth = 0,
}: BuilderProps<Condition | null>) {
  const isGroup = condition?.kind === "group";
  const members = isGroup ? condition.conditions : condition ? [condition] : [];
  const join = isGroup ? condition.join : "all";
  const setMembers = (conditions: Condition[]) =>
    onChange(conditions.length > 1 ? { kind: "group", join, conditions } : (conditions[0] ?? null));
  const add = (member: Condition) => setMembers([...members, member]);
  const over = likeliestLines(scope);
  return (
    <div class="conditions">
      {isGroup && (
        <Pick
          label={`${label}s that must hold`}
          options={[
            ["all", "All of these"],
            ["any", "At least one of these"],
          ]}
          value={join}
          onChange={(next) => onChange({ ...condition, join: next })}
        />
      )}
      {members.map((member, at) => {
        const name = `${label} ${at + 1}`;
        const replace = (next: Condition | null) =>
          setMembers(next ? members.with(at, next) : members.toSpliced(at, 1));
        const props = { scope, onChange: replace, depth: depth + 1 };
        return (
          <div key={at} class="condition" role="group" aria-label={name}>
            {member.kind === "group" ? (
              <ConditionsBuilder {...props} label="Inner condition" condition={member} />
            ) : member.kind === "quantified" ? (
              <LinesTest {...props} label="Line condition" condition={member} />
            ) : (
              <TestBuilder {...props} label={name} condition={member} />
            )}
            <Button onClick={() => replace(null)} icon="cross" bare>
              {`Remove ${name.toLowerCase()}`}
            </Button>
          </div>
        );
      })}
      <div class="row adding">
        <Button kind="quiet" icon="plus" onClick={() => add(blankCondition())}>
          {label}
        </Button>
        {over && !scope.lines.some((_, outer) => outer > 0) && depth < MOST_NESTED && (
          <Button
            kind="quiet"
            icon="plus"
            onClick={() =>
              add({
                kind: "quantified",
                quantifier: "all",
                over,
                variable: freeVariable(scope),
                where: blankCondition(),
              })
            }
          >
            Test of the lines
          </Button>
        )}
        {members.length > 0 && depth < MOST_NESTED && (
          <Button
            kind="quiet"
            icon="plus"
            onClick={() =>
              add({
                kind: "group",
                join: join === "all" ? "any" : "all",
                conditions: [blankCondition(), blankCondition()],
              })
            }
          >
            Group
          </Button>
        )}
      </div>
    </div>
  );
}

function LinesTest({
  label,
  condition,
  scope,
  onChange,
  depth,
}: BuilderProps<Extract<Condition, { kind: "quantified" }>>) {
  return (
    <div class="term">
      <Pick
        label="Which lines"
        options={optionsOf(QUANTIFIERS).map(([key, text]) => [key, words(`on ${text}`)] as const)}
        value={condition.quantifier}
        onChange={(quantifier) => onChange({ ...condition, quantifier })}
      />
      <LinesBuilder
        label="Lines"
        value={condition.over}
        scope={scope}
        onChange={(over) => onChange({ ...condition, over })}
      />
      <div class="where">
        <ConditionsBuilder
          {...{ label, depth }}
          condition={condition.where}
          scope={within(scope, condition.over, condition.variable)}
          onChange={(where) => onChange(where && { ...condition, where })}
        />
      </div>
    </div>
  );
}

const isFixed = (value: Value) => ["number", "text", "date", "boolean", "list"].includes(value.kind);
const takesList = (operator: Operator) => operator === "in" || operator === "not_in";

function operatorsFor(left: Value, scope: Scope): Operator[] {
  const { type } = describe(left, scope);
  const comparing = (type && BY_TYPE[type]) ?? [...new Set([...ORDERED, ...(BY_TYPE.text ?? [])])];
  return left.kind === "named" ? [...comparing, "filled", "blank"] : comparing;
}

/** The right side stays if it can, and otherwise becomes a blank of the kind that is now needed. */
function testOf(left: Value, operator: Operator, last: Value | undefined, scope: Scope): Test {
  if (operator === "filled" || operator === "blank") {
    return { kind: "presence", of: left.kind === "named" ? left : UNCHOSEN, filled: operator === "filled" };
  }
  const blank = blankOf(describe(left, scope).type ?? (ORDERED.includes(operator) ? undefined : "text"));
  let right = last ?? blank;
  if (isFixed(right)) {
    const items = (right.kind === "list" ? right.items : [right]).filter(
      (item) =>
        !(flawOf(item) && "value" in item && !item.value) &&
        (!describe(left, scope).type || item.kind === blank.kind),
    );
    right = takesList(operator) ? { kind: "list", items } : (items[0] ?? blank);
  }
  return { kind: "comparison", left, operator, right };
}

function TestBuilder({ condition, scope, onChange }: BuilderProps<Test>) {
  const isPresence = condition.kind === "presence";
  const [left, right] = isPresence ? [condition.of, undefined] : [condition.left, condition.right];
  const operator: Operator = isPresence ? (condition.filled ? "filled" : "blank") : condition.operator;
  const beside = describe(left, scope);
  const labels = { ...LABELS, ...((beside.type === "date" || beside.type === "timestamp") && OF_DATES) };

  function chooseLeft(next: Value) {
    const offered = operatorsFor(next, scope);
    const isFirst = left.kind === "named" && !left.name && operator === "==";
    onChange(
      testOf(next, offered.includes(operator) && !isFirst ? operator : (offered[0] ?? "=="), right, scope),
    );
  }

  function chooseOperator(next: Operator) {
    const stays = right && (isFixed(right) || takesList(next) === takesList(operator));
    onChange(testOf(left, next, stays ? right : undefined, scope));
  }

  return (
    <div class="term test">
      <ValueBuilder label="Value" value={left} scope={scope} onChange={chooseLeft} />
      <Pick
        label="Comparison"
        options={[...new Set([...operatorsFor(left, scope), operator])].map(
          (each) => [each, labels[each]] as const,
        )}
        value={operator}
        onChange={chooseOperator}
      />
      {!isPresence && (
        <ValueBuilder
          label="Compared with"
          value={condition.right}
          purpose={takesList(operator) ? "collection" : "value"}
          {...{ scope, beside }}
          onChange={(next) => onChange({ ...condition, right: next })}
        />
      )}
    </div>
  );
}
