import { withQuery } from "../../address";
import { Padded, Panel } from "../../ui/layout";
import { Loaded } from "../../ui/load";
import type { App } from "../app/app";
import { Backtested } from "./backtest";
import { askingOf, useComparison } from "./comparison";
import { Consequences } from "./effects";
import { Headline } from "./headline";
import { scopeOf } from "./scope";

/** The gist of the Impact page, for wherever a version is about to be put in force. */
export function ImpactSummary({
  app,
  baseline,
  candidate,
}: {
  app: App;
  baseline: number;
  candidate: number;
}) {
  const all = <a href={withQuery(`${app.href}/diff`, { baseline, candidate })}>See the whole impact</a>;
  return (
    <Loaded of={useComparison(app, baseline, candidate)}>
      {(comparison) => {
        const scope = scopeOf(app, comparison.offer, {});
        return (
          <Backtested app={app} asking={askingOf(comparison, scope)}>
            {(result, _, basis) => (
              <Panel title="Impact" about={basis} actions={all}>
                <Padded>
                  <Headline result={result} sum={scope.sum?.name} />
                </Padded>
                <Consequences result={result} />
              </Panel>
            )}
          </Backtested>
        );
      }}
    </Loaded>
  );
}
