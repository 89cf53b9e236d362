// Impact: all of history, decided by two versions.

import { setQuery, useQuery } from "../../address";
import { api, type Schema } from "../../api/client";
import { SelectField } from "../../ui/fields";
import { Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty } from "../../ui/states";
import type { App } from "../app/app";
import { Changes } from "../publish/changes";
import { UnsavedNotice } from "../publish/unsaved-notice";
import { nameOf } from "../versions/version";
import { Backtested } from "./backtest";
import { askingOf, type Comparison, useComparison } from "./comparison";
import { Consequences, MovedRules } from "./effects";
import { FlipDetail } from "./flip-detail";
import { Flips } from "./flips";
import { Flow, MoveTable } from "./flow";
import { Headline } from "./headline";
import { isChange } from "./moves";
import { NO_SELECTION, type Scope, ScopeFields, scopeOf } from "./scope";
import { SegmentList } from "./segments";

function Findings({ app, comparison, scope }: { app: App; comparison: Comparison; scope: Scope }) {
  const { flip, offset } = useQuery();
  const { before, after } = comparison;
  const [sum, by] = [scope.sum?.name, scope.by?.name];
  return (
    <>
      <Panel title="What changes">
        <Padded>
          <Changes before={before.content} after={after.content} most={3} />
        </Padded>
      </Panel>
      <Backtested app={app} asking={askingOf(comparison, scope)}>
        {(result, { id }, basis) => (
          <>
            <Panel title="Impact" about={basis}>
              <div class="padded impact">
                <Headline result={result} sum={sum} />
                <Flow moves={result.moves} sum={sum} sides={[nameOf(before), nameOf(after)]} />
              </div>
              <Consequences result={result} />
              {result.moves.filter(isChange).length > 1 && <MoveTable moves={result.moves} sum={sum} />}
            </Panel>
            {by && result.flipped > 0 && (
              <SegmentList by={by} segments={result.segments[by] ?? []} sum={sum} />
            )}
            {result.flipped > 0 && <Flips key={id} backtestId={id} sum={sum} by={by} />}
            <MovedRules rules={result.rules} />
          </>
        )}
      </Backtested>
      {flip && (
        <FlipDetail
          key={flip}
          app={app}
          address={flip}
          comparison={comparison}
          onClose={() => setQuery({ flip: null, offset }, { replace: true })}
        />
      )}
    </>
  );
}

/** `versions` has two at least, the newest first. */
function Impact({ app, versions }: { app: App; versions: Schema<"VersionView">[] }) {
  const query = useQuery();
  const numbers = versions.map(({ version }) => version);
  const among = (wanted?: string) => numbers.find((number) => `${number}` === wanted);
  const candidate = among(query.candidate) ?? numbers[0] ?? 0;
  const others = numbers.filter((number) => number !== candidate);
  const baseline = among(query.baseline) ?? others.find((number) => number === app.version) ?? others[0] ?? 0;
  const load = useComparison(app, baseline, candidate);
  const options = versions.map(
    (each) =>
      [`${each.version}`, `${nameOf(each)}${each.version === app.version ? " (active)" : ""}`] as const,
  );
  const choose = (side: string) => (version: string) =>
    setQuery({ ...NO_SELECTION, baseline, candidate, [side]: version });
  const offer = load.data?.offer;
  return (
    <>
      <div class="filters">
        <SelectField label="Compare" options={options} value={`${baseline}`} onChange={choose("baseline")} />
        <SelectField label="With" options={options} value={`${candidate}`} onChange={choose("candidate")} />
        {offer && <ScopeFields app={app} offer={offer} scope={scopeOf(app, offer, query)} withSegments />}
      </div>
      {candidate === app.draft?.version && <UnsavedNotice app={app} />}
      <Loaded of={load.loading ? { ...load, data: undefined } : load}>
        {(comparison) => (
          <Findings app={app} comparison={comparison} scope={scopeOf(app, comparison.offer, query)} />
        )}
      </Loaded>
    </>
  );
}

export function DiffTab({ app }: { app: App }) {
  const load = useLoad(
    (signal) => api.all("/v1/apps/{app_id}/versions", { app_id: app.id }, { signal }),
    [app.draft?.version, app.version],
  );
  const edit = app.editable && (
    <a class="button" href={`${app.href}/edit`}>
      Edit the rules
    </a>
  );
  return (
    <Loaded of={load}>
      {(versions) =>
        versions.length > 1 ? (
          <Impact app={app} versions={versions} />
        ) : (
          <>
            <UnsavedNotice app={app} />
            <Panel>
              <Empty title="Nothing to compare yet" action={edit}>
                Once a version is published, this shows what a change to it would have decided.
              </Empty>
            </Panel>
          </>
        )
      }
    </Loaded>
  );
}
