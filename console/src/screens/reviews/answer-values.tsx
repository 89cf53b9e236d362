import { isObject } from "../../api/json";
import { Badge } from "../../ui/badges";
import { Value, words } from "../../ui/format";
import { Facts } from "../../ui/layout";

function shown(name: string, value: unknown) {
  if (name === "outcome" && (value === "passed" || value === "failed")) return <Badge state={value} />;
  return typeof value === "boolean" ? value ? "Yes" : "No" : <Value of={value} />;
}

export function AnswerValues({ values }: { values: Record<string, unknown> }) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    name === "outputs" && isObject(value) ? Object.entries(value) : [[name, value] as const],
  );
  return (
    <div class="across">
      <Facts pairs={pairs.map(([name, value]) => [words(name), shown(name, value)])} />
    </div>
  );
}
