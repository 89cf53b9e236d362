// The API's errors and warnings, in the words of the forms.

import { plainly } from "../../../ui/plainly";
import type { Content } from "../../rules/content";

export interface Problem {
  path: string;
  message: string;
  line?: number | null;
  column?: number | null;
  /** It does not keep the draft from being saved. */
  isWarning?: boolean;
}

export type Part = "rules" | "tables" | "data" | "results" | "safeguards" | "advanced" | "json";

const PLACES: [RegExp, Part, string][] = [
  [/^logic\.params\.([^[]+)/, "rules", "Parameter $1"],
  [/^logic\.let\.(.+)/, "rules", "Named value $1"],
  [/^logic\.tables\.([^.[]+)/, "tables", "Table $1"],
  [/^logic\.(subjects|key)/, "data", "What one decision is about"],
  [/^(input_contract|contract\.personal)/, "data", "The input"],
  [/^logic\.outputs\.(.+)/, "results", "Output $1"],
  [/^logic\.decision/, "results", "Decisions"],
  [/^output_contract/, "results", "What the outputs must fit"],
  [/^thresholds\.ceilings\.(.+)/, "safeguards", "Ceiling of $1"],
  [/^gate/, "safeguards", "The gate"],
  [/^triggers/, "safeguards", "Live runs"],
  [/^(thresholds|fallback|overrides)/, "safeguards", "People"],
  [/^(mode|external|semantics)/, "advanced", "Who decides"],
  [/^(surface|require|subscriptions|allowed_origins|identity|display\b)/, "advanced", "Hosting"],
];

export const numberIn = (path: string, list: string): number | undefined =>
  path.startsWith(`${list}[`) ? Number.parseInt(path.slice(list.length + 1), 10) : undefined;

export function placeOf(path: string, content: Content): { part: Part; place: string } {
  const card = numberIn(path, "logic.cards");
  if (card !== undefined) return { part: "rules", place: `Card ${card + 1}` };
  const act = numberIn(path, "contract.acts");
  if (act !== undefined) return { part: "results", place: `Act ${act + 1}` };
  const read = numberIn(path, "contract.reads");
  if (read !== undefined)
    return { part: "data", place: `Data ${content.contract?.reads?.[read]?.name ?? read + 1}` };
  for (const [pattern, part, place] of PLACES) {
    const found = pattern.exec(path);
    const row = /\.rows\[(\d+)\]/.exec(path)?.[1];
    if (found)
      return { part, place: found[0].replace(pattern, place) + (row ? `, row ${Number(row) + 1}` : "") };
  }
  return { part: "json", place: path && path !== "content" ? path : "The JSON" };
}

/** Errors are untyped in the API's description, since some have more keys than others. */
export const problemsOf = (errors: readonly unknown[] = [], isWarning = false): Problem[] =>
  (errors as Problem[]).map((error) => ({
    ...error,
    message: plainly(error.message.replace(/^row [\d,]+ under '.*?', /, "")),
    isWarning,
  }));
