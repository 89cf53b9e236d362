// An app's content, as docs/rules.md describes it. The API passes it as untyped JSON.

import type { Exact, Json, JsonObject } from "../../api/json";

export type FieldType = "text" | "number" | "boolean" | "date" | "timestamp" | "list" | "object";

export type FieldSpec = {
  type: FieldType;
  column?: string;
  format?: string;
  decimal?: "." | ",";
  timezone?: string;
  personal?: boolean;
};

export type ReadKind = "input" | "reference_table" | "data_product" | "database" | "app";

export interface Read {
  name: string;
  kind: ReadKind;
  ref?: string;
  version?: number;
  key?: string;
  index?: string[];
  fields?: Record<string, FieldType | FieldSpec>;
  keep?: "all" | "declared";
  columns?: string[];
  encoding?: string;
  query?: string;
  parameters?: string[];
}

export interface Act {
  name: string;
  outcome?: "passed" | "failed";
  decision?: string;
  repeat?: boolean;
}

export interface Card {
  id: string;
  sentence?: string;
  when?: string | null;
  require?: string | null;
  on_fail?: "fail" | "review" | "warn";
  decision?: string | null;
  code?: string | null;
  review?: {
    kind?: "resolution" | "approval" | "data_request" | "judgment";
    team?: string | null;
    team_from?: string | null;
    may_set?: string[] | null;
  } | null;
  paused?: boolean;
}

export interface DecisionTable {
  hit?: "unique" | "first" | "any" | "priority" | "collect" | "output_order";
  aggregate?: "sum" | "min" | "max" | "count";
  lenient?: boolean;
  each?: { name: string; value: string };
  inputs: { name: string; value: string; values?: Json }[];
  outputs: (string | { name: string; values?: Json[] })[];
  rows: Json[][];
  default?: Json;
}

export interface Content {
  semantics?: number;
  mode?: "rules" | "assisted" | "external";
  contract?: { reads?: Read[]; acts?: Act[]; personal?: string[] };
  logic?: {
    subjects?: { from: string; group_by: string | string[] };
    key?: string;
    params?: JsonObject;
    let?: Record<string, string>;
    tables?: Record<string, DecisionTable>;
    cards?: Card[];
    decisions?: { passed?: string; failed?: string; indeterminate?: string };
    decision?: string;
    outputs?: Record<string, string>;
  };
  input_contract?: JsonObject;
  output_contract?: JsonObject;
  thresholds?: { auto_execute_above_confidence?: Exact; ceilings?: Record<string, Exact> };
  fallback?: "hold" | "none" | "rules";
  triggers?: {
    api?: boolean;
    manual?: boolean;
    data_product?: boolean;
    schedule?: { cron: string; timezone?: string };
  };
  external?: { lease_seconds?: number; sla_seconds?: number; require_evidence?: boolean };
  gate?: { acceptance?: boolean; max_flipped_share?: Exact; days?: number; second_person?: boolean };
  overrides?: "none" | { team?: string; self_approve?: boolean };
  surface?: { embed?: "link" | "iframe"; scopes?: string[]; context?: string[]; url?: string };
  required_grants?: string[];
  requires?: { slot: string; kind: ReadKind; description?: string }[];
  subscriptions?: string[];
  subscriptions_endpoint?: string;
  allowed_origins?: string[];
  identity?: { publisher: string; homepage?: string; contact?: string };
  display?: { icon?: string; color?: string; category?: string };
}

export const fieldsOf = (read?: Read): [name: string, spec: FieldSpec][] =>
  Object.entries(read?.fields ?? {}).map(([name, spec]) => [
    name,
    typeof spec === "string" ? { type: spec } : spec,
  ]);

export const keysOf = (read: Read): string[] => (read.key ? [read.key] : (read.index ?? []));

export const outputsOf = (table: DecisionTable): string[] =>
  table.outputs.map((output) => (typeof output === "string" ? output : output.name));
