// All that publishing the draft would do, on one page whose address can go to a second person.

import { useRef } from "preact/hooks";
import { api, type Schema } from "../../api/client";
import { plural } from "../../ui/format";
import { Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty, Notice } from "../../ui/states";
import { MismatchTable } from "../acceptance/cases";
import type { App } from "../app/app";
import { ImpactSummary } from "../diff/impact-summary";
import type { Content } from "../rules/content";
import { loadVersion } from "../versions/version";
import { Cautions } from "./cautions";
import { Changes } from "./changes";
import { Confirmation } from "./confirmation";
import { Gate } from "./gate";
import { Obstacles } from "./obstacles";
import { UnsavedNotice } from "./unsaved-notice";
import "./publish.css";

type Version = Schema<"VersionDetail">;

const BrokenCases = ({ app, cases }: { app: App; cases: Schema<"Scorecard"> | null }) =>
  cases?.mismatches.length ? (
    <Panel
      class="broken-cases"
      title={`This draft breaks ${plural(cases.mismatches.length, "acceptance case")}`}
      about="Either the draft is wrong, or the right answer has changed."
      actions={<a href={`${app.href}/acceptance?show=broken`}>Open the cases</a>}
    >
      <MismatchTable mismatches={cases.mismatches} />
    </Panel>
  ) : null;

function Proposal({ app, draft, active }: { app: App; draft: Version; active: Version | null }) {
  const { version, content_hash } = draft;
  const firstSeen = useRef(draft).current;
  const check = useLoad(
    (signal) =>
      api.post("/v1/apps/{app_id}/versions/{version}/check", { app_id: app.id, version }, undefined, {
        signal,
      }),
    [content_hash, active?.content_hash],
  );
  const gates = [draft, active].flatMap((each) => (each?.content as Content | undefined)?.gate ?? []);
  return (
    <>
      <UnsavedNotice app={app} />
      {firstSeen.content_hash !== content_hash && (
        <Notice tone="unsure">
          <p>
            <strong>The draft was saved again while you were reading.</strong> This page now shows it as it
            is. New since you came:
          </p>
          <Changes before={firstSeen.content} after={draft.content} />
        </Notice>
      )}
      <Loaded of={check}>
        {(readiness) => (
          <>
            <BrokenCases app={app} cases={readiness.cases} />
            <Obstacles app={app} obstacles={readiness.obstacles} />
            <Gate {...{ app, readiness, gates }} checkAgain={check.reload} />
            <Cautions app={app} readiness={readiness} casesAreGated={gates.some((gate) => gate.acceptance)} />
          </>
        )}
      </Loaded>
      <Panel title={active ? `What changes from version ${active.version}` : "What it does"}>
        <Padded>
          <Changes before={active?.content} after={draft.content} />
        </Padded>
      </Panel>
      {active && app.mode !== "external" && (draft.content as Content).mode !== "external" && (
        <ImpactSummary key={content_hash} app={app} baseline={active.version} candidate={version} />
      )}
      <Confirmation app={app} draft={draft} readiness={check.loading ? undefined : check.data} />
    </>
  );
}

function Draft({ app, number }: { app: App; number: number }) {
  const versions = useLoad(
    (signal) =>
      Promise.all([
        loadVersion(app, number, signal),
        app.active && loadVersion(app, app.active.version, signal),
      ]),
    [app.draft?.content_hash, app.active?.version],
  );
  return <Loaded of={versions}>{([draft, active]) => <Proposal {...{ app, draft, active }} />}</Loaded>;
}

export const PublishTab = ({ app }: { app: App }) =>
  app.draft ? (
    <Draft key={app.draft.version} app={app} number={app.draft.version} />
  ) : (
    <Panel>
      <Empty
        title="There is no draft to publish"
        action={
          <a class="button" href={`${app.href}/edit`}>
            Edit the rules
          </a>
        }
      >
        {app.active && `${app.active.label} is the active one. `}Saving an edit makes a new draft.
      </Empty>
    </Panel>
  );
