// One flip: both verdicts side by side, under the cards that came out differently.

import { path, withQuery } from "../../address";
import { api, type Schema } from "../../api/client";
import { Drawer } from "../../ui/dialogs";
import { Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import type { App } from "../app/app";
import { fingerprint } from "../publish/spelling";
import { RuleList, TableList, VerdictFacts } from "../verdict/verdict-view";
import { alsoChanged, flipName } from "./flips";

type Verdict = Schema<"Verdict">;

export interface SideName {
  label: string;
  sentences: ReadonlyMap<string, string | undefined>;
}

function Side({ name, own, other }: { name: SideName; own: Verdict | null; other: Verdict | null }) {
  if (!own) {
    return (
      <Panel title={name.label}>
        <Padded>It has no such subject.</Padded>
      </Panel>
    );
  }
  const outcomes = new Map(other?.rules.map((rule) => [rule.rule_id, rule.outcome]));
  const moved = own.rules.filter((rule) => outcomes.get(rule.rule_id) !== rule.outcome);
  const same = own.rules.filter((rule) => !moved.includes(rule));
  const tables = own.tables?.filter(
    (table) => !other?.tables?.some((each) => fingerprint(each) === fingerprint(table)),
  );
  return (
    <Panel title={name.label}>
      <Padded>
        <VerdictFacts verdict={own} />
      </Padded>
      {moved.length > 0 && (
        <h3 class="eyebrow padded">{moved.length > 1 ? "The cards that moved" : "The card that moved"}</h3>
      )}
      {moved.length > 0 && <RuleList rules={moved} sentences={name.sentences} />}
      {tables && tables.length > 0 && <TableList tables={tables} />}
      {same.length > 0 && (
        <details class="padded">
          <summary>Cards with the same outcome: {same.length}</summary>
          <RuleList rules={same} sentences={name.sentences} />
        </details>
      )}
    </Panel>
  );
}

interface FlipDetailProps {
  app: App;
  /** The backtest's id and the flip's, with a dot between them. */
  address: string;
  sides: [SideName, SideName];
  onClose: () => void;
}

export function FlipDetail({ app, address, sides, onClose }: FlipDetailProps) {
  const [backtest_id = "", flip_id] = address.split(".");
  const load = useLoad((signal) =>
    api.get(
      "/v1/backtests/{backtest_id}/flips/{flip_id}",
      { backtest_id, flip_id: Number(flip_id) },
      { signal },
    ),
  );
  return (
    <Drawer title={load.data ? flipName(load.data) : "Flip"} onClose={onClose} wide>
      <Loaded of={load}>
        {(flip) => (
          <>
            <div class="flip-sides">
              <Side name={sides[0]} own={flip.baseline} other={flip.candidate} />
              <Side name={sides[1]} own={flip.candidate} other={flip.baseline} />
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
