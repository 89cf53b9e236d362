import type { Schema } from "../../api/client";
import { plural } from "../../ui/format";

export type Terms = Pick<Schema<"Retention">, "days" | "dry_run_days" | "hold">;

const MOST_DAYS = 36_500;

/** Null for an empty text. */
export function parseDays(text: string): number | null {
  const typed = text.trim();
  if (!typed) return null;
  if (/^[1-9]\d*$/.test(typed) && Number(typed) <= MOST_DAYS) return Number(typed);
  throw new Error(`Write a whole number of days from 1 to ${MOST_DAYS}, with no separators.`);
}

export const period = (days: number | null): string => (days ? plural(days, "day") : "For ever");

/** How long live runs and dry runs stay, in days. */
export function lifetimes({ days, dry_run_days, hold }: Terms): { live: number; dry: number } {
  if (hold) return { live: Infinity, dry: Infinity };
  return { live: days ?? Infinity, dry: dry_run_days ?? days ?? Infinity };
}
