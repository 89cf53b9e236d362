// The content that is being edited. It is never changed in place, so every key that no form touches stays as it was.

import { isNumber, isObject, type Json } from "../../../api/json";

export type Path = readonly (string | number)[];

/** As the API writes it in an error. */
export const pathText = (path: Path): string =>
  path.map((step, at) => (typeof step === "number" ? `[${step}]` : at ? `.${step}` : step)).join("");

export const isWithin = (inner: string, outer: string): boolean =>
  inner === outer || !outer || inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}[`);

function child(parent: Json | undefined, step: string | number): Json | undefined {
  if (typeof step === "number") return Array.isArray(parent) ? parent[step] : undefined;
  return isObject(parent) && Object.hasOwn(parent, step) ? parent[step] : undefined;
}

export const valueAt = (draft: Json, path: Path): Json | undefined => path.reduce(child, draft);

/** `undefined` removes the value, and with it each object that it leaves empty. An empty gate is still a gate. */
export function withValue(
  parent: Json | undefined,
  [step, ...rest]: Path,
  value: Json | undefined,
): Json | undefined {
  if (step === undefined) return value;
  const before = child(parent, step);
  if (before === undefined && value === undefined) return parent;
  const after = withValue(before, rest, value);
  if (typeof step === "number") {
    return (Array.isArray(parent) ? parent : []).toSpliced(step, 1, ...(after === undefined ? [] : [after]));
  }
  const changed = { ...(isObject(parent) ? parent : {}), [step]: after ?? null };
  const isEmptied = value === undefined && step !== "gate" && isObject(after) && !Object.keys(after).length;
  if (after === undefined || isEmptied) delete changed[step];
  return changed;
}

export function isSame(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  }
  if (isObject(a) && isObject(b)) {
    const keys = Object.keys(a);
    return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], b[key]));
  }
  return isNumber(a) && isNumber(b) && JSON.stringify(a) === JSON.stringify(b);
}

export function moved<T>(items: readonly T[], from: number, to: number): T[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1));
}
