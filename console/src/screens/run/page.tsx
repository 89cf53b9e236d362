import { path, withQuery } from "../../address";
import { api } from "../../api/client";
import { Badge } from "../../ui/badges";
import { Moment, shortId } from "../../ui/format";
import { PageHead, Tabs } from "../../ui/layout";
import { Loaded, useLoad, usePoll } from "../../ui/load";
import { Notice, Problem, Warnings } from "../../ui/states";
import { ContentView } from "../rules/content-view";
import { JournalTab } from "./journal";
import { findApp, isUnderWay, loadRules, type Run, RunTags, rulesOf, STATUSES, starterOf } from "./run";
import { SealTab } from "./seal";
import { VerdictsTab } from "./verdicts";
import "./run.css";

export function RunPage({ id, tab }: { id: string; tab?: string }) {
  const load = useLoad((signal) => api.get("/v1/runs/{run_id}", { run_id: id }, { signal }), [id]);
  const wait = load.data?.status === "awaiting_decision" ? 5000 : 1000;
  usePoll(load.reload, Boolean(load.data && isUnderWay(load.data)), wait);
  return <Loaded of={load}>{(run) => <RunDetail run={run} tab={tab} />}</Loaded>;
}

function RunDetail({ run, tab }: { run: Run; tab?: string }) {
  const load = useLoad(
    (signal) => Promise.all([loadRules(run.id, signal), findApp(run.app_id, signal)]),
    [run.id],
  );
  return (
    <Loaded of={load}>
      {([rules, app]) => (
        <>
          <PageHead
            back={app ? { href: path`#/apps/${app.id}/runs`, label: app.display_name } : undefined}
            title={run.file_name ? `Run of ${run.file_name}` : `Run ${shortId(run.id)}`}
            beside={
              <>
                <Badge state={run.status} label={STATUSES[run.status]} />
                <RunTags run={run} />
              </>
            }
            about={
              <>
                <Moment at={run.created_at} /> · {rulesOf(run)} · Started by {starterOf(run)}
                {run.task_id && run.decided_by && ` · Decided by ${run.decided_by.label}`}
                {!app && " · Its app was deleted"}
              </>
            }
            actions={
              app &&
              run.status === "completed" &&
              !run.pruned_at && (
                <a class="button" href={withQuery(path`#/apps/${app.id}/acceptance`, { run_id: run.id })}>
                  Check acceptance
                </a>
              )
            }
          />
          {run.other_content && (
            <Notice tone="unsure">
              This dry run was decided by other rules than version {run.version} holds.{" "}
              <a href={path`#/runs/${run.id}/rules`}>See those that decided it</a>.
            </Notice>
          )}
          <Problem error={run.error?.message} />
          <Warnings texts={run.warnings} />
          <Tabs
            base={path`#/runs/${run.id}`}
            current={tab}
            tabs={{
              verdicts: {
                label: "Verdicts",
                view: () => <VerdictsTab run={run} sentences={rules.sentences} />,
              },
              rules: { label: "Rules", view: () => <ContentView content={rules.content} /> },
              journal: { label: "Journal", view: () => <JournalTab run={run} /> },
              seal: { label: "Seal", view: () => <SealTab run={run} /> },
            }}
          />
        </>
      )}
    </Loaded>
  );
}
