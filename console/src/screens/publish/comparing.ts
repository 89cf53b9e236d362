// Walks two versions' content side by side. A key that has no wording is still reported, by its name.

import { isObject, type JsonObject } from "../../api/json";
import { words } from "../../ui/format";
import { fingerprint, spelt } from "./spelling";

/** From the change that can do the most, to the one that does the least. */
export const WEIGHTS = ["subjects", "acts", "limits", "safeguards", "rules", "data", "wording"] as const;

export interface Change {
  weight: (typeof WEIGHTS)[number];
  text: string;
  before?: string;
  after?: string;
  /** Set where `before` and `after` are expressions. */
  as?: "condition" | "value";
  notes?: string[];
}

/** The changes of one key. It is called only if the two values differ. */
export type Wording = (before: never, after: never) => Change[];

/** By the key's path, with dots. */
export type Wordings = Record<string, Wording>;

const own = <T>(record: Record<string, T>, key: string) =>
  Object.hasOwn(record, key) ? record[key] : undefined;

const keysOf = (...records: object[]) => [...new Set(records.flatMap(Object.keys))];

const isGroup = (value: unknown): value is JsonObject | undefined => value === undefined || isObject(value);

export function compare(
  before: unknown,
  after: unknown,
  wordings: Wordings,
  owner = "",
  path = "",
): Change[] {
  if (fingerprint(before) === fingerprint(after)) return [];
  const [old, fresh] = [before ?? undefined, after ?? undefined];
  const wording = own(wordings, path);
  if (wording) return wording(old as never, fresh as never);
  if (isGroup(old) && isGroup(fresh)) {
    return keysOf(old ?? {}, fresh ?? {}).flatMap((key) =>
      compare(own(old ?? {}, key), own(fresh ?? {}, key), wordings, owner, path ? `${path}.${key}` : key),
    );
  }
  const text = [words(path.replaceAll(".", ", ")), owner].filter(Boolean).join(" of ");
  return [{ weight: "data", text, before: spelt(old), after: spelt(fresh) }];
}

/** For a key with one value. `say` fills in its default, so that spelling that out is no change. */
export const setting =
  <T>(weight: Change["weight"], text: string, say: (value: T | undefined) => string = spelt) =>
  (old: T | undefined, fresh: T | undefined): Change[] => {
    const [before, after] = [say(old), say(fresh)];
    return before === after ? [] : [{ weight, text, before, after }];
  };

export const expression =
  (weight: Change["weight"], text: string, as: "condition" | "value") =>
  (before: string | undefined, after: string | undefined): Change[] => [{ weight, text, before, after, as }];

interface Members<T> {
  weight: Change["weight"];
  /** Such as "the card “No returns”". */
  title: (name: string, member: T) => string;
  /** What is told of a member that comes or goes. */
  outline: (member: T) => Pick<Change, "after" | "as" | "notes">;
  changed: (before: T, after: T, title: string, name: string) => Change[];
}

/** For things with names, which are matched by them. */
export const members =
  <T>({ weight, title, outline, changed }: Members<T>) =>
  (before: Record<string, T> = {}, after: Record<string, T> = {}): Change[] =>
    keysOf(before, after).flatMap((name): Change[] => {
      const [old, fresh] = [own(before, name), own(after, name)];
      if (old === undefined) {
        return fresh === undefined ? [] : [{ weight, text: `Adds ${title(name, fresh)}`, ...outline(fresh) }];
      }
      if (fresh === undefined) {
        const { after: gone, ...rest } = outline(old);
        return [{ weight, text: `Removes ${title(name, old)}`, before: gone, ...rest }];
      }
      return fingerprint(old) === fingerprint(fresh) ? [] : changed(old, fresh, title(name, fresh), name);
    });

/** For a list of things, each of which carries its name in `key`. */
export const listed =
  <T>(key: keyof T, wording: (before: Record<string, T>, after: Record<string, T>) => Change[]) =>
  (before: T[] = [], after: T[] = []): Change[] => {
    const named = (list: T[]) => Object.fromEntries(list.map((each) => [each[key], each]));
    return wording(named(before), named(after));
  };
