// What the server says of the draft while it is typed: first its errors, then how it decides the sample.

import { useMemo, useRef } from "preact/hooks";
import { api, type Schema } from "../../../api/client";
import type { Json, JsonObject } from "../../../api/json";
import { useLoad } from "../../../ui/load";
import { plainly } from "../../../ui/plainly";
import type { Content } from "../../rules/content";
import { pause } from "./pause";
import { type Problem, problemsOf } from "./problems";
import type { Draft } from "./use-draft";

export interface SampleFile {
  name: string;
  upload_id: string;
}

export type Profiles = Record<string, Schema<"Profile">>;

const QUIET_MS = 250;

export async function validate(content: Json, signal?: AbortSignal) {
  const found = await api.post("/v1/apps/manifest/validate", {}, content as JsonObject, { signal });
  const mistakes = found.type_mistakes ?? [];
  const findings = found.table_findings ?? [];
  // These are shown in their own places.
  const repeated = [
    ...mistakes.map(({ path, message }) => `${path}: ${message}`),
    ...findings.map(({ message }) => message),
  ];
  const others = found.warnings.filter(
    (text) => !repeated.includes(text) && !text.includes("findings of the kind"),
  );
  const tables = [
    ...new Set(
      findings.map(({ table }) => `The table ${table} has gaps, overlaps or rows that are never reached.`),
    ),
  ];
  return {
    content,
    isValid: found.valid,
    problems: problemsOf([...found.errors, ...mistakes]),
    warnings: [...others.map(plainly), ...tables],
    findings,
  };
}

export function useChecks(app_id: string, { draft, open }: Draft, file: SampleFile | null) {
  // The server can check only a draft in which all is settled.
  const settled = useRef<Json | undefined>(undefined);
  if (!open.length) settled.current = draft;
  const content = settled.current;
  const validation = useLoad(
    async (signal) => {
      await pause(QUIET_MS, signal);
      return content === undefined ? undefined : validate(content, signal);
    },
    [content],
  );
  const checked = validation.data;

  const profiled = useRef<{ of?: string; profiles: Profiles }>({ profiles: {} });
  const valid = checked?.isValid ? checked.content : undefined;
  const preview = useLoad(
    async (signal) => {
      if (!valid) return undefined;
      const { contract, logic } = valid as Content;
      const inputs = contract?.reads?.map(({ name, encoding, columns }) => [name, encoding, columns]);
      const of = JSON.stringify([file, inputs, !logic?.subjects]);
      const asked = {
        content: valid as JsonObject,
        upload_id: file?.upload_id,
        profiles: profiled.current.of !== of,
      };
      const found = await api.post("/v1/apps/{app_id}/preview", { app_id }, asked, { signal });
      if (asked.profiles) profiled.current = { of, profiles: found.profiles ?? {} };
      return { ...found, content: valid };
    },
    [valid, file],
  );

  const problems = useMemo((): Problem[] => {
    const typed = open.flatMap(({ path, item }) =>
      item.problem ? [{ path, message: plainly(item.problem) }] : [],
    );
    // The server has not seen a draft that holds these, so what it said before may no longer be so.
    if (typed.length) return typed;
    return [...(checked?.problems ?? []), ...problemsOf(preview.data?.absent_columns, true)];
  }, [open, checked, preview.data]);

  return {
    validation,
    preview,
    problems,
    warnings: checked?.warnings ?? [],
    findings: checked?.findings ?? [],
    profiles: profiled.current.profiles,
    /** The counts are of the draft as it is now. */
    isCounted: !preview.loading && preview.data?.content === draft,
  };
}

export type Checks = ReturnType<typeof useChecks>;
