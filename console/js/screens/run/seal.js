import { path } from "../../address.js";
import { fromBase64Url, jwsPart, sha256, toHex, utf8 } from "../../api/bytes.js";
import { get, reach } from "../../api/client.js";
import { sorted } from "../../api/json.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { moment, shortId, shown } from "../../ui/format.js";
import { facts, padded, panel } from "../../ui/layout.js";
import { empty, notice } from "../../ui/states.js";

const ES256 = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

/** Why the seal does not hold, or null when it does. */
async function flaw(run, { record, seal }, keys) {
  const [header, claims, signature] = seal.split(".");
  const jwk = keys.find(({ kid }) => kid === jwsPart(header).kid);
  if (!jwk) return "It names a key that this installation does not publish.";
  const key = await crypto.subtle.importKey("jwk", jwk, ES256, false, ["verify"]);
  if (!(await crypto.subtle.verify(ES256, key, fromBase64Url(signature), utf8(`${header}.${claims}`))))
    return "Its signature is wrong.";
  const { run_id, record_hash } = jwsPart(claims);
  if (run_id !== run.id) return "It belongs to another run.";
  return record_hash === toHex(await sha256(sorted(record)))
    ? null
    : "The record is not the one that was signed.";
}

async function saveBundle(run) {
  const answer = await reach((await get(path`/v1/runs/${run.id}/reconstruction`)).url);
  if (!answer.ok) throw new Error(`The download was answered with ${answer.status}. Try again.`);
  download(await answer.blob(), `run-${shortId(run.id)}.zip`);
}

export async function sealTab(run) {
  if (run.dry_run)
    return panel(
      {},
      empty(
        "A dry run is not sealed",
        "It keeps its verdicts and its journal. Only a live run gets a signed record.",
      ),
    );
  if (!run.completed_at) return panel({}, empty("Not sealed yet", "The record is signed when the run ends."));
  const [sealed, { keys }] = await Promise.all([
    get(path`/v1/runs/${run.id}/record`),
    get("/v1/signing-keys"),
  ]);
  const [{ record, seal }, fault] = [sealed, await flaw(run, sealed, keys)];
  const code = (text) => h("code", shown(text));
  return [
    fault
      ? notice("bad", h("strong", "The seal does not hold. "), fault)
      : notice(
          "good",
          h("strong", "The seal holds. "),
          "This browser checked the record's hash and its signature against the published key.",
        ),
    panel(
      {
        title: "Decision record",
        about: "“decisis verify” decides the run again from its bundle, offline.",
        actions: button("Download the bundle", () => saveBundle(run), { icon: "download" }),
      },
      padded(
        facts([
          ["Run", code(record.run_id)],
          ["App", `${record.app}, version ${record.version}`],
          ["Published by", shown(record.published_by)],
          ["Started by", record.caller.label],
          ["Ended", moment(record.completed_at)],
          ["Content hash", code(record.content_hash)],
          ["Episode hash", code(record.episode_hash)],
          ["Verdicts hash", code(record.matrix_hash)],
          ["Journal head", code(record.journal_head)],
          ["Seal", code(seal)],
        ]),
      ),
    ),
  ];
}
