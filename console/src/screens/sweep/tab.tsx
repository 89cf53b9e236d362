// Sweep: one parameter through round values, over all of history.

import { useLayoutEffect } from "preact/hooks";
import { setQuery, useQuery } from "../../address";
import { api } from "../../api/client";
import { decimal, exact } from "../../api/decimal";
import { isNumber } from "../../api/json";
import { attempt } from "../../ui/fields";
import { kept } from "../../ui/kept";
import { Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty, Notice } from "../../ui/states";
import type { App, Logic } from "../app/app";
import { type Asking, Backtested } from "../diff/backtest";
import { historyOf, loadOffer, named, ScopeFields, scopeOf } from "../diff/scope";
import { UnsavedNotice } from "../publish/unsaved-notice";
import { Points } from "./points";
import { type Parameters, RangeForm, valuesOf } from "./range-form";
import "./sweep.css";

/** The tab's own link has no query, and leads back to the last sweep. */
function useLastQuery(appId: string) {
  const query = useQuery();
  const key = `sweep.${appId}`;
  const last = Object.keys(query).length ? query : (kept.read<typeof query>(key) ?? query);
  useLayoutEffect(() => {
    if (last === query) kept.write(key, query);
    else if (Object.keys(last).length) setQuery(last, { replace: true });
  }, [JSON.stringify(query)]);
  return last;
}

function Sweep({ app, working, parameters }: { app: App; working: Logic; parameters: Parameters }) {
  const query = useLastQuery(app.id);
  const { param, from = "", to = "", step = "" } = query;
  const swept = param ? { param, from, to, step } : undefined;
  const values = swept && attempt(() => valuesOf(swept, parameters));
  const baseline = app.active ?? working;
  const load = useLoad(
    (signal) =>
      Promise.all([
        loadOffer(app, working.version, working.version, signal),
        api.get("/v1/apps/{app_id}/acceptance", { app_id: app.id }, { signal }),
      ]),
    [working.content_hash],
  );
  return (
    <Loaded of={load}>
      {([offer, { acceptance }]) => {
        const scope = scopeOf(app, offer, query);
        const asking: Asking | undefined = swept &&
          values?.value && {
            baseline: { version: baseline.version, content_hash: baseline.content_hash },
            candidate: { version: working.version, content_hash: working.content_hash },
            ...historyOf(scope),
            question: {
              sum: named(scope.sum),
              sweep: { param: swept.param, values: values.value.map(exact) },
            },
            changedAt: acceptance?.updated_at,
          };
        return (
          <>
            <RangeForm
              appId={app.id}
              parameters={parameters}
              swept={swept}
              onSweep={(typed) => setQuery({ ...typed })}
            >
              <ScopeFields app={app} offer={offer} scope={scope} />
            </RangeForm>
            <UnsavedNotice app={app} />
            {values?.error && <Notice tone="unsure">{values.error}</Notice>}
            {asking ? (
              <Backtested app={app} asking={asking}>
                {({ sweep }, _, basis) =>
                  sweep && <Points app={app} sweep={sweep} sum={scope.sum?.name} basis={basis} />
                }
              </Backtested>
            ) : (
              <Panel>
                <Empty title="Try other values on past runs">
                  Choose a range and press Sweep. No decision is changed.
                </Empty>
              </Panel>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

export function SweepTab({ app }: { app: App }) {
  const { working } = app;
  const numbers = Object.entries(working?.params ?? {}).flatMap(([name, value]) =>
    isNumber(value) ? [[name, decimal(value)] as const] : [],
  );
  const edit = app.editable && (
    <a class="button" href={`${app.href}/edit`}>
      Edit the rules
    </a>
  );
  return working && numbers.length ? (
    <Sweep app={app} working={working} parameters={new Map(numbers)} />
  ) : (
    <Panel>
      <Empty title="No number to sweep" action={edit}>
        Make a limit a parameter, and this shows what each value of it would have decided.
      </Empty>
    </Panel>
  );
}
