// One flip: both verdicts side by side, under the cards that came out differently.

import { path, withQuery } from "../../address";
import { api, type Schema } from "../../api/client";
import { Drawer } from "../../ui/dialogs";
import { Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Notice } from "../../ui/states";
import type { App } from "../app/app";
import { Changes } from "../publish/changes";
import { fingerprint } from "../publish/spelling";
import type { Content } from "../rules/content";
import { RuleList, TableList, VerdictFacts } from "../verdict/verdict-view";
import { nameOf } from "../versions/version";
import type { Comparison } from "./comparison";
import { alsoChanged, flipName } from "./flips";

type Verdict = Schema<"Verdict">;

interface SideProps {
  version: Schema<"VersionDetail">;
  own: Verdict | null;
  other: Verdict | null;
}

function Side({ version, own, other }: SideProps) {
  if (!own) {
    return (
      <Panel title={nameOf(version)}>
        <Padded>It has no such subject.</Padded>
      </Panel>
    );
  }
  const sentences = new Map(
    (version.content as Content).logic?.cards?.map(({ id, sentence }) => [id, sentence]),
  );
  const outcomes = new Map(other?.rules.map((rule) => [rule.rule_id, rule.outcome]));
  const moved = own.rules.filter((rule) => outcomes.get(rule.rule_id) !== rule.outcome);
  const same = own.rules.filter((rule) => !moved.includes(rule));
  const tables = own.tables?.filter(
    (table) => !other?.tables?.some((each) => fingerprint(each) === fingerprint(table)),
  );
  return (
    <Panel title={nameOf(version)}>
      <Padded>
        <VerdictFacts verdict={own} />
      </Padded>
      {moved.length > 0 && (
        <h3 class="eyebrow padded">{moved.length > 1 ? "The cards that moved" : "The card that moved"}</h3>
      )}
      {moved.length > 0 && <RuleList rules={moved} sentences={sentences} />}
      {tables && tables.length > 0 && <TableList tables={tables} />}
      {same.length > 0 && (
        <details class="padded">
          <summary>Cards with the same outcome: {same.length}</summary>
          <RuleList rules={same} sentences={sentences} />
        </details>
      )}
    </Panel>
  );
}

interface FlipDetailProps {
  app: App;
  /** The backtest's id and the flip's, with a dot between them. */
  address: string;
  comparison: Comparison;
  onClose: () => void;
}

export function FlipDetail({ app, address, comparison: { before, after }, onClose }: FlipDetailProps) {
  const [backtest_id = "", flip_id] = address.split(".");
  const load = useLoad(async (signal) => {
    const [flip, { baseline, candidate }] = await Promise.all([
      api.get(
        "/v1/backtests/{backtest_id}/flips/{flip_id}",
        { backtest_id, flip_id: Number(flip_id) },
        { signal },
      ),
      api.get("/v1/backtests/{backtest_id}", { backtest_id }, { signal }),
    ]);
    return { ...flip, hashes: [baseline.content_hash, candidate.content_hash] };
  });
  return (
    <Drawer title={load.data ? flipName(load.data) : "Flip"} onClose={onClose} wide>
      <Loaded of={load}>
        {(flip) => (
          <>
            {flip.hashes[0] === before.content_hash && flip.hashes[1] === after.content_hash ? (
              <Changes before={before.content} after={after.content} most={3} />
            ) : (
              <Notice tone="unsure">
                The draft has changed since this flip was found. This is what it decided then.
              </Notice>
            )}
            <div class="flip-sides">
              <Side version={before} own={flip.baseline} other={flip.candidate} />
              <Side version={after} own={flip.candidate} other={flip.baseline} />
            </div>
            {alsoChanged(flip) && <p>This also changes {alsoChanged(flip)}.</p>}
            <p class="muted">
              Both are decided on the rows of{" "}
              <a href={withQuery(path`#/runs/${flip.run_id}/verdicts`, { subject: flip.subject_key })}>
                this run
              </a>
              , which shows what {app.display_name} decided at the time.
            </p>
          </>
        )}
      </Loaded>
    </Drawer>
  );
}
