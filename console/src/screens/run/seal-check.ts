import { fromBase64Url, jwsPart, sha256, toHex, utf8 } from "../../api/bytes";
import { sorted } from "../../api/json";

const ES256 = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

export type PublicKey = JsonWebKey & { kid?: unknown };

/** Why a run's seal does not hold, or null when it does. */
export async function flawOfSeal(
  runId: string,
  record: unknown,
  seal: string,
  keys: PublicKey[],
): Promise<string | null> {
  const [header = "", claims = "", signature = ""] = seal.split(".");
  const jwk = keys.find(({ kid }) => kid === jwsPart<{ kid: string }>(header).kid);
  if (!jwk) return "It names a key that this installation does not publish.";
  const key = await crypto.subtle.importKey("jwk", jwk, ES256, false, ["verify"]);
  if (!(await crypto.subtle.verify(ES256, key, fromBase64Url(signature), utf8(`${header}.${claims}`)))) {
    return "Its signature is wrong.";
  }
  const { run_id, record_hash } = jwsPart<{ run_id: string; record_hash: string }>(claims);
  if (run_id !== runId) return "It belongs to another run.";
  return record_hash === toHex(await sha256(sorted(record)))
    ? null
    : "The record is not the one that was signed.";
}
