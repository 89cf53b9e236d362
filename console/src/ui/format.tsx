import { approximate, asText, type Exact } from "../api/json";

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const PERCENT = new Intl.NumberFormat("en", {
  style: "percent",
  maximumFractionDigits: 1,
  roundingMode: "trunc",
});

export const count = (number: number): string => number.toLocaleString("en");

export const plural = (number: number, noun: string, many = `${noun}s`): string =>
  `${count(number)} ${number === 1 ? noun : many}`;

/** Cut, never rounded up: a score with one mismatch must not read 100%. */
export const percent = (share: Exact | string): string => PERCENT.format(asText(share) as `${number}`);

export const part = (some: Exact, all: number) => ({
  width: `${all ? (100 * approximate(some)) / all : 0}%`,
});

export const words = (name: string): string =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** Ids of one moment share their start, so the end tells them apart. */
export const shortId = (id: string): string => id.slice(-8);

export const Moment = ({ at }: { at: string | null | undefined }) =>
  at ? (
    <time dateTime={at} title={at}>
      {MOMENT.format(new Date(at))}
    </time>
  ) : (
    <span class="muted">—</span>
  );

export const Hash = ({ text }: { text: string }) => (
  <code class="hash" title={text}>
    {text.slice(0, 12)}
  </code>
);

export const Value = ({ of }: { of: unknown }) =>
  of === null || of === undefined ? <span class="muted">—</span> : asText(of);
