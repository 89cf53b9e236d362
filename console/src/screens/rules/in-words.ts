import type { Condition, Named, Value } from "./conditions";

export const OPERATORS = {
  "==": "is",
  "!=": "is not",
  "<": "is less than",
  "<=": "is at most",
  ">": "is more than",
  ">=": "is at least",
  in: "is one of",
  not_in: "is none of",
  contains: "contains",
  not_contains: "does not contain",
  starts_with: "starts with",
  ends_with: "ends with",
};

export const FUNCTIONS = {
  sum: "total",
  count: "number of lines",
  min: "lowest",
  max: "highest",
  avg: "average",
  count_distinct: "number of different values",
};

export const QUANTIFIERS = { all: "every line", any: "at least one line", none: "no line" };

const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷" };
const UNSPOKEN = ["row", "input", "params"];

/** `lines` are the names that stand for one line. */
export function conditionInWords(condition: Condition, lines: string[] = []): string {
  switch (condition.kind) {
    case "group": {
      const part = (each: Condition) =>
        each.kind === "group" || each.kind === "quantified"
          ? `(${conditionInWords(each, lines)})`
          : conditionInWords(each, lines);
      return condition.conditions.map(part).join(condition.join === "all" ? " and " : " or ");
    }
    case "quantified": {
      const inner = conditionInWords(condition.where, [...lines, condition.variable]);
      return `on ${QUANTIFIERS[condition.quantifier]}${among(condition.over, lines)}, ${inner}`;
    }
    case "presence":
      return `${valueInWords(condition.of, lines)} is ${condition.filled ? "filled in" : "blank"}`;
    case "comparison": {
      const { left, operator, right } = condition;
      const areNamesakes = valueInWords(left, lines) === valueInWords(right, lines);
      const side = (value: Value) =>
        (areNamesakes && value.kind === "named" && value.name === lines.at(-1) ? "its " : "") +
        valueInWords(value, lines);
      return `${side(left)} ${OPERATORS[operator]} ${side(right)}`;
    }
  }
}

const among = (over: Named, lines: string[]) =>
  over.name === "rows" && !over.path.length ? "" : ` of ${valueInWords(over, lines)}`;

export function valueInWords(value: Value, lines: string[] = []): string {
  switch (value.kind) {
    case "number":
    case "date":
      return value.value;
    case "text":
      return `“${value.value}”`;
    case "boolean":
      return value.value ? "yes" : "no";
    case "today":
      return "today";
    case "list":
      return value.items.map((item) => valueInWords(item, lines)).join(", ") || "nothing";
    case "named":
      return namedInWords(value, lines);
    case "aggregate": {
      const inner = [...lines, value.variable ?? ""];
      const of = value.of ? ` of ${operand(value.of, inner)}` : "";
      const where = value.where ? ` (where ${conditionInWords(value.where, inner)})` : "";
      return `the ${FUNCTIONS[value.function]}${of}${among(value.over, lines)}${where}`;
    }
    case "calculation": {
      const [left, right] = [operand(value.left, lines), operand(value.right, lines)];
      if (value.operator === "days") return `the days from ${left} to ${right}`;
      if (value.operator === "distance") return `the difference between ${left} and ${right}`;
      return `${left} ${SIGNS[value.operator]} ${right}`;
    }
  }
}

const operand = (value: Value, lines: string[]) =>
  value.kind === "calculation" && value.operator in SIGNS
    ? `(${valueInWords(value, lines)})`
    : valueInWords(value, lines);

function namedInWords({ name, path }: Named, lines: string[]): string {
  const fields = path.filter((step) => typeof step === "string");
  const keys = path.flatMap((step) => (typeof step === "string" ? [] : [valueInWords(step, lines)]));
  const isUnspoken = fields.length > 0 && [...UNSPOKEN, ...lines].includes(name);
  const names = [...(isUnspoken ? [] : [name]), ...fields].reverse();
  const spoken = names.map((each) => each.replaceAll("_", " ")).join(" in ");
  if (keys.join() === "0") return `the first ${spoken}`;
  return keys.length ? `${spoken} for ${keys.join(" and ")}` : spoken;
}
