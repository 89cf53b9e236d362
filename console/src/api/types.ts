// What each route takes and gives, read from the types that are generated from openapi.json.

import type { components, paths } from "./schema";

export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

export type Method = "get" | "post" | "put" | "patch" | "delete";

export type Route<M extends Method> = {
  [R in keyof paths]: paths[R] extends Record<M, object> ? R : never;
}[keyof paths];

type Operation<M extends Method, R extends keyof paths> = paths[R][M];

type Given<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;

type Optional<T> = { [K in keyof T]: undefined extends T[K] ? T[K] | null : T[K] };

/** Those of the path and of the query, in one object. */
export type Parameters<M extends Method, R extends keyof paths> =
  Operation<M, R> extends { parameters: { path?: infer Path; query?: infer Query } }
    ? Given<Path> & Optional<Given<Query>> & object
    : never;

type AsJson<T> = T extends { content: { "application/json": infer Value } } ? Value : never;

export type Body<M extends Method, R extends keyof paths> =
  Operation<M, R> extends { requestBody?: infer Request } ? AsJson<Request> | Blob : never;

export type Answer<M extends Method, R extends keyof paths> =
  Operation<M, R> extends { responses: infer All } ? AsJson<All[keyof All & (200 | 201 | 202)]> : never;

export type Item<R extends keyof paths> = Answer<"get", R> extends { data: (infer Each)[] } ? Each : never;
