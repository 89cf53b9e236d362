// The console's place is in the fragment, so any static host can serve it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";

export type Query = Record<string, string | undefined>;
export type Changes = Record<string, string | number | boolean | null | undefined>;

export interface Place {
  section: string;
  rest: string[];
  query: Query;
}

const MOVED = "decisis:moved";
const REFRESH = "decisis:refresh";
const PAGING = /(^|_)(cursor|offset)$/;

/** A template tag that escapes each value as one path segment. */
export const path = (parts: TemplateStringsArray, ...values: (string | number)[]): string =>
  String.raw({ raw: parts }, ...values.map(encodeURIComponent));

export function withQuery(address: string, query: Changes = {}): string {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length ? `${address}?${search}` : address;
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

export function here(): Place {
  const [place = "", ...search] = location.hash.slice(1).split("?");
  const [section = "apps", ...rest] = place.split("/").filter(Boolean).map(decoded);
  return { section, rest, query: Object.fromEntries(new URLSearchParams(search.join("?"))) };
}

/** This page's address with another query. A change that names no page goes back to the first. */
export function hrefWith(changes: Changes): string {
  const turnsPage = Object.keys(changes).some((name) => PAGING.test(name));
  const staying = Object.entries(here().query).filter(([name]) => turnsPage || !PAGING.test(name));
  return withQuery(location.hash.split("?")[0] || "#/apps", { ...Object.fromEntries(staying), ...changes });
}

export function replaceAddress(address: string): void {
  history.replaceState(null, "", location.pathname + address);
  dispatchEvent(new Event(MOVED));
}

function pushAddress(address: string): void {
  location.hash = address;
  // `hashchange` comes later, after what the caller does next has been drawn.
  dispatchEvent(new Event(MOVED));
}

export function go(address: string): void {
  if (location.hash === address) refresh();
  else pushAddress(address);
}

/** `replace` leaves no step in the history, which suits a filter that is being typed. */
export function setQuery(changes: Changes, { replace = false } = {}): void {
  if (replace) replaceAddress(hrefWith(changes));
  else pushAddress(hrefWith(changes));
}

/** Everything on the page loads again. Nothing is unmounted, so what was typed stays. */
export function refresh(): void {
  dispatchEvent(new Event(REFRESH));
}

function listen(events: string[], listener: () => void): () => void {
  const stop = new AbortController();
  for (const event of events) addEventListener(event, listener, { signal: stop.signal });
  return () => stop.abort();
}

export const onRefresh = (listener: () => void): (() => void) => listen([REFRESH], listener);

export const onMove = (listener: () => void): (() => void) => listen(["hashchange", MOVED], listener);

/** The shell alone follows the address, so a page that is left never draws with the next page's query. */
export const PlaceContext = createContext(here());

export const usePlace = (): Place => useContext(PlaceContext);

export const useQuery = (): Query => usePlace().query;
