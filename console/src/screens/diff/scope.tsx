// What a backtest covers and adds up. The address says it, and else the app's own rules and runs suggest it.

import { type Query, setQuery } from "../../address";
import { api, type Schema } from "../../api/client";
import { SelectField } from "../../ui/fields";
import { kept } from "../../ui/kept";
import type { App } from "../app/app";

type Measure = Schema<"Measure">;

export interface Offer extends Schema<"ProposedMeasures"> {
  hasLiveRuns: boolean;
}

export interface Scope {
  days: string;
  dryRuns: boolean;
  sum?: Measure;
  by?: Measure;
}

/** In the address, this stands for no sum or no segments. */
const NONE = "-";
const DAY_MS = 86_400_000;
const MONEY = /amount|total|betrag|summe|montant|importe|gross|net\b|value|cost|charge|paid|price|fee/i;
const GROUPS =
  /countr|region|supplier|vendor|carrier|department|cost.?cent|categor|branch|depot|segment|type/i;

const HISTORY = [
  ["", "All"],
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["90", "Last 90 days"],
  ["365", "Last 365 days"],
] as const;

const RUNS = [
  ["live", "Live"],
  ["all", "Live and dry"],
] as const;

/** A sum may come from either side, and a segment comes from the baseline. */
export async function loadOffer(
  app: App,
  baseline: number,
  candidate: number,
  signal: AbortSignal,
): Promise<Offer> {
  const app_id = app.id;
  const measures = (version: number) =>
    api.get("/v1/apps/{app_id}/logic/measures", { app_id, version }, { signal });
  const [before, after, live] = await Promise.all([
    measures(baseline),
    measures(candidate),
    api.get("/v1/apps/{app_id}/runs", { app_id, dry_run: false, status: "completed", limit: 1 }, { signal }),
  ]);
  const added = after.sums.filter(({ name }) => !before.sums.some((each) => each.name === name));
  return { sums: [...before.sums, ...added], segments: before.segments, hasLiveRuns: live.runs.length > 0 };
}

function pick(measures: Measure[], wanted: (string | undefined)[], likely: RegExp): Measure | undefined {
  const name = wanted.find((each) => each === NONE || measures.some((measure) => measure.name === each));
  if (name) return measures.find((each) => each.name === name);
  return (
    measures.find((each) => likely.test(each.name.replace(/^Total of /, ""))) ??
    measures.find((each) => likely.test(each.expression))
  );
}

export function scopeOf(app: App, offer: Offer, query: Query): Scope {
  const chosen = (name: string) => [query[name], kept.read<string>(`${name}.${app.id}`)];
  const sum = pick(offer.sums, chosen("sum"), MONEY);
  return {
    days: HISTORY.find(([days]) => days === query.days)?.[0] ?? "",
    dryRuns: query.runs ? query.runs === "all" : !offer.hasLiveRuns,
    sum,
    by: pick(offer.segments, chosen("by"), GROUPS),
  };
}

export const named = (measure?: Measure): Record<string, string> =>
  measure ? { [measure.name]: measure.expression } : {};

export const historyOf = ({ days, dryRuns }: Scope) => ({
  since: days ? new Date(Date.now() - Number(days) * DAY_MS).toISOString().slice(0, 10) : undefined,
  dryRuns,
});

/** These belong to one result, and go when the question changes. */
export const NO_SELECTION = { was: null, becomes: null, value: null, flip: null };

interface ScopeFieldsProps {
  app: App;
  offer: Offer;
  scope: Scope;
  withSegments?: boolean;
}

export function ScopeFields({ app, offer, scope, withSegments }: ScopeFieldsProps) {
  const set = (name: string) => (value: string) => setQuery({ ...NO_SELECTION, [name]: value });
  const measure = (label: string, name: "sum" | "by", measures: Measure[]) =>
    measures.length > 0 && (
      <SelectField
        label={label}
        options={[[NONE, "Nothing"], ...measures.map((each) => [each.name, each.name] as const)]}
        value={scope[name]?.name ?? NONE}
        onChange={(value) => {
          kept.write(`${name}.${app.id}`, value);
          set(name)(value);
        }}
      />
    );
  return (
    <>
      <SelectField<string> label="History" options={HISTORY} value={scope.days} onChange={set("days")} />
      <SelectField
        label="Runs"
        options={RUNS}
        value={scope.dryRuns ? "all" : "live"}
        onChange={set("runs")}
      />
      {measure("Add up", "sum", offer.sums)}
      {withSegments && measure("Split by", "by", offer.segments)}
    </>
  );
}
