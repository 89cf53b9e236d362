import { send } from "../../src/api/client";
import { withQuery } from "../address.js";
import { parse } from "./json.js";

export { reach, send } from "../../src/api/client";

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
