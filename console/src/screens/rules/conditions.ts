// Expressions as structured conditions. The server translates, and each answer is kept.

import { api, type Schema } from "../../api/client";
import { useLoad } from "../../ui/load";

export type Translation = Schema<"Translation">;
export type Condition = NonNullable<Translation["condition"]>;
export type Value = NonNullable<Translation["value"]>;
export type Named = Extract<Value, { kind: "named" }>;

const LONGEST = 4000;
const AT_ONCE = 60;
const GATHER_MS = 40;

const known = new Map<string, Translation>();
let gathering: { expressions: Set<string>; done: Promise<unknown> } | null = null;

export async function translate(items: Schema<"Translatable">[]): Promise<Translation[]> {
  const answer = await api.post("/v1/conditions", {}, { items });
  for (const each of answer.items) known.set(each.expression, each);
  return answer.items;
}

/** Expressions that are asked for at about the same time share a request. */
function gather(expression: string): Promise<unknown> {
  if (!gathering || gathering.expressions.size === AT_ONCE) {
    const expressions = new Set<string>();
    const done = new Promise((resolve) => setTimeout(resolve, GATHER_MS)).then(() => {
      if (gathering?.expressions === expressions) gathering = null;
      return translate([...expressions].map((each) => ({ expression: each })));
    });
    gathering = { expressions, done };
  }
  gathering.expressions.add(expression);
  return gathering.done;
}

export function useTranslation(expression: string) {
  const isPlain = !expression.trim() || expression.length > LONGEST;
  const { error, reload } = useLoad(async () => {
    if (!isPlain && !known.has(expression)) await gather(expression);
  }, [expression]);
  const translation: Translation | undefined = isPlain
    ? { expression, condition: null, value: null, error: null }
    : known.get(expression);
  return { translation, error, reload };
}

export const knownTranslation = (expression: string): Translation | undefined => known.get(expression);
