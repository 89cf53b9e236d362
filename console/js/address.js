// The console's place is in the fragment, so any static host can serve it.

/** A template tag that escapes each value as one path segment. */
export function path(parts, ...values) {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

export function withQuery(address, query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${address}?${new URLSearchParams(given)}` : address;
}

export function here() {
  const [place, ...search] = location.hash.slice(1).split("?");
  const [section, ...rest] = place.split("/").filter(Boolean);
  const query = Object.fromEntries(new URLSearchParams(search.join("?")));
  return { section: section ?? "apps", rest, query };
}

export function replaceAddress(address) {
  history.replaceState(null, "", location.pathname + address);
}

export function refresh() {
  dispatchEvent(new Event("decisis:refresh"));
}

export function go(address) {
  if (location.hash === address) refresh();
  else location.hash = address;
}
