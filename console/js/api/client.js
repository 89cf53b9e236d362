import { withQuery } from "../address.js";
import { parse } from "./json.js";
import { renew } from "./renewal.js";
import { session } from "./session.js";

export class Refusal extends Error {
  constructor(status, envelope) {
    super(envelope.message ?? `The server answered ${status}.`);
    this.status = status;
    this.reason = envelope.reason;
    this.details = envelope.details ?? {};
    this.requestId = envelope.request_id;
  }
}

export async function reach(address, options) {
  try {
    return await fetch(address, options);
  } catch {
    throw new Error("The server could not be reached. Check your connection and try again.");
  }
}

function signed(method, address, { body, headers }) {
  const credentials = {
    ...(session.token && { authorization: `Bearer ${session.token}` }),
    ...(session.chosen && { "x-workspace-id": session.chosen }),
  };
  return reach(address, { method, body, headers: { ...credentials, ...headers } });
}

/** The answer, if it is a success. `body` is sent as it is. */
export async function send(method, address, options = {}) {
  const { token } = session;
  let answer = await signed(method, address, options);
  // A request that got a 401 reached no handler, so it can be sent again.
  if (answer.status === 401 && token && (await renew(token))) answer = await signed(method, address, options);
  if (answer.ok) return answer;
  if (answer.status === 401 && session.token) {
    session.end();
    dispatchEvent(new Event("decisis:expired"));
  }
  throw new Refusal(answer.status, await answer.json().catch(() => ({})));
}

export async function exchange(method, address, options) {
  return parse(await (await send(method, address, options)).text());
}

const writing =
  (method) =>
  (address, body = {}, headers = {}) =>
    exchange(method, address, {
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", ...headers },
    });

export const get = (address, query) => exchange("GET", withQuery(address, query));
export const remove = (address) => exchange("DELETE", address);
export const post = writing("POST");
export const put = writing("PUT");
export const patch = writing("PATCH");

/** Every item of a list that is known to be short. */
export async function getAll(address) {
  const items = [];
  let cursor = null;
  do {
    const { data, pagination } = await get(address, { limit: 100, cursor });
    items.push(...data);
    cursor = pagination.next_cursor;
  } while (cursor);
  return items;
}
