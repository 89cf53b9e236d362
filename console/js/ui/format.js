import { approximate, asText } from "../api/json.js";
import { h } from "./dom.js";

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const PERCENT = new Intl.NumberFormat("en", {
  style: "percent",
  maximumFractionDigits: 1,
  roundingMode: "trunc",
});

export const count = (number) => number.toLocaleString("en");

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Cut, never rounded up: a score with one mismatch must not read 100%. */
export const percent = (share) => PERCENT.format(asText(share));

export const part = (some, all) => ({ width: `${all ? (100 * approximate(some)) / all : 0}%` });

export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const moment = (iso) =>
  iso ? h("time", { datetime: iso, title: iso }, MOMENT.format(new Date(iso))) : "—";

/** Ids of one moment share their start, so the end tells them apart. */
export const shortId = (id) => id.slice(-8);

export const hash = (text) => h("code.hash", { title: text }, text.slice(0, 12));

export const shown = (value) =>
  value === null || value === undefined ? h("span.muted", "—") : asText(value);
