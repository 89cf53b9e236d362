import { type Changes, withQuery } from "../address";
import { parse } from "./json";
import { renew } from "./renewal";
import { session } from "./session";
import type { Answer, Body, Item, Method, Parameters, Route, Schema } from "./types";

export type { Answer, Item, Schema };

interface Envelope {
  message?: string;
  reason?: string;
  details?: Record<string, unknown>;
  request_id?: string;
}

export class Refusal extends Error {
  readonly status: number;
  readonly reason?: string;
  readonly details: Record<string, unknown>;
  readonly requestId?: string;

  constructor(status: number, envelope: Envelope) {
    super(envelope.message ?? `The server answered ${status}. Try again in a moment.`);
    this.status = status;
    this.reason = envelope.reason;
    this.details = envelope.details ?? {};
    this.requestId = envelope.request_id;
  }
}

/** `kind` is a status or a reason. */
export const isRefusal = (error: unknown, kind?: number | string): error is Refusal =>
  error instanceof Refusal && (kind === undefined || kind === error.status || kind === error.reason);

export async function reach(address: string, options?: RequestInit): Promise<Response> {
  try {
    return await fetch(address, options);
  } catch {
    options?.signal?.throwIfAborted();
    throw new Error("The server could not be reached. Check your connection and try again.");
  }
}

interface Options {
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

type Sending = Options & { body?: BodyInit };

function signed(method: string, address: string, { body, headers, signal }: Sending): Promise<Response> {
  const credentials = {
    ...(session.token && { authorization: `Bearer ${session.token}` }),
    ...(session.chosen && { "x-workspace-id": session.chosen }),
  };
  return reach(address, { method, body, signal, headers: { ...credentials, ...headers } });
}

const read = async <T>(answer: Response): Promise<T> => parse<T>(await answer.text());

/** The answer, if it is a success. `body` is sent as it is. */
export async function send(method: string, address: string, options: Sending = {}): Promise<Response> {
  const { token } = session;
  let answer = await signed(method, address, options);
  // A request that got a 401 reached no handler, so it can be sent again.
  if (answer.status === 401 && token && (await renew(token))) answer = await signed(method, address, options);
  if (answer.ok) return answer;
  if (answer.status === 401 && session.token) session.end("expired");
  throw new Refusal(answer.status, await read<Envelope>(answer).catch(() => ({})));
}

/** Parameters that the route's path does not name go to the query. */
export function addressOf(route: string, parameters: object = {}): string {
  const rest: Changes = { ...parameters };
  const filled = route.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = String(rest[name]);
    delete rest[name];
    return encodeURIComponent(value);
  });
  return withQuery(filled, rest);
}

const reading =
  <M extends Method>(method: M) =>
  async <R extends Route<M>>(route: R, parameters?: Parameters<M, R>, options?: Options) =>
    read<Answer<M, R>>(await send(method.toUpperCase(), addressOf(route, parameters), options));

const writing =
  <M extends Method>(method: M) =>
  async <R extends Route<M>>(
    route: R,
    parameters: Parameters<M, R>,
    body?: Body<M, R>,
    options?: Options,
  ) => {
    const isFile = body instanceof Blob;
    const answer = await send(method.toUpperCase(), addressOf(route, parameters), {
      body: isFile ? body : JSON.stringify(body ?? {}),
      headers: {
        "content-type": isFile ? "application/octet-stream" : "application/json",
        ...options?.headers,
      },
      signal: options?.signal,
    });
    return read<Answer<M, R>>(answer);
  };

/** Every item of a list that is known to be short. */
async function all<R extends Route<"get">>(route: R, parameters?: Parameters<"get", R>, options?: Options) {
  const items: Item<R>[] = [];
  let cursor: string | null = null;
  do {
    const address = addressOf(route, { limit: 100, ...parameters, cursor });
    const page: { data: Item<R>[]; pagination: Schema<"Pagination"> } = await read(
      await send("GET", address, options),
    );
    items.push(...page.data);
    cursor = page.pagination.next_cursor;
  } while (cursor);
  return items;
}

export const api = {
  get: reading("get"),
  delete: reading("delete"),
  post: writing("post"),
  put: writing("put"),
  patch: writing("patch"),
  all,
};
