// The checks that a browser can make of a run's record: its seal, and its place in the workspace's log.

import { fromBase64Url, jwsPart, sha256, toHex, utf8 } from "../../api/bytes";
import type { Schema } from "../../api/client";
import { sorted } from "../../api/json";

const ES256 = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const [LEAF, NODE] = [0, 1];

export type PublicKey = JsonWebKey & { kid?: unknown };

const hashOf = async (record: unknown) => toHex(await sha256(sorted(record)));

/** What a JWS says, or why it cannot be believed. */
async function opened<Claims>(jws: string, keys: PublicKey[]): Promise<Claims | string> {
  const [header = "", claims = "", signature = ""] = jws.split(".");
  const jwk = keys.find(({ kid }) => kid === jwsPart<{ kid: string }>(header).kid);
  if (!jwk) return "It names a key that this installation does not publish.";
  const key = await crypto.subtle.importKey("jwk", jwk, ES256, false, ["verify"]);
  const holds = await crypto.subtle.verify(ES256, key, fromBase64Url(signature), utf8(`${header}.${claims}`));
  return holds ? jwsPart<Claims>(claims) : "Its signature is wrong.";
}

/** Why a run's seal does not hold, or null when it does. */
export async function flawOfSeal(
  runId: string,
  record: unknown,
  seal: string,
  keys: PublicKey[],
): Promise<string | null> {
  const claims = await opened<{ run_id: string; record_hash: string }>(seal, keys);
  if (typeof claims === "string") return claims;
  if (claims.run_id !== runId) return "It belongs to another run.";
  return claims.record_hash === (await hashOf(record)) ? null : "The record is not the one that was signed.";
}

const fromHex = (hex: string) => (hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));

const treeHash = async (kind: number, bytes: Iterable<number>) =>
  toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", Uint8Array.of(kind, ...bytes))));

/** The root that a leaf and its proof give, as in RFC 6962. The proof runs from the leaf upwards. */
async function rootFrom(leaf: string, index: number, size: number, proof: string[]): Promise<string> {
  if (size <= 1) return leaf;
  let split = 1;
  while (split * 2 < size) split *= 2;
  const [below, sibling = ""] = [proof.slice(0, -1), proof.at(-1)];
  const pair =
    index < split
      ? (await rootFrom(leaf, index, split, below)) + sibling
      : sibling + (await rootFrom(leaf, index - split, size - split, below));
  return treeHash(NODE, fromHex(pair));
}

export async function isInLog(
  record: unknown,
  { index, proof }: Schema<"Inclusion">,
  checkpoint: string,
  keys: PublicKey[],
): Promise<boolean> {
  const signed = await opened<{ size: number; root: string }>(checkpoint, keys);
  if (typeof signed === "string" || index >= signed.size) return false;
  const leaf = await treeHash(LEAF, utf8(await hashOf(record)));
  return (await rootFrom(leaf, index, signed.size, proof)) === signed.root;
}
