import { path, refresh, useQuery } from "../../address";
import { api, isRefusal } from "../../api/client";
import { may } from "../../api/session";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { Moment, Value } from "../../ui/format";
import { Facts, Padded, PageHead, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty, Notice } from "../../ui/states";
import { findApp } from "../run/run";
import { Acts } from "../verdict/aftermath";
import { deciderOf, History, type Standing, type Step, stepsOf } from "./history";
import { InRun } from "./in-run";
import "./subject.css";

async function loadSubject(app_id: string, subject_key: string, signal: AbortSignal) {
  const [app, { data }] = await Promise.all([
    findApp(app_id, signal),
    api.get("/v1/apps/{app_id}/subjects", { app_id, subject_key }, { signal }),
  ]);
  const [standing] = data;
  const history = standing
    ? await api.all("/v1/apps/{app_id}/subjects/{subject_key}/history", { app_id, subject_key }, { signal })
    : [];
  return { app, standing, steps: stepsOf(history) };
}

/** Those of the runs in which an act first fired, and of the run that is shown, where one may have repeated. */
function AllActs({ standing, steps, shownRun }: { standing: Standing; steps: Step[]; shownRun: string }) {
  const runs = [
    ...new Set([shownRun, ...steps.filter((step) => step.fired.length).map((step) => step.run_id)]),
  ];
  const deliveriesOf = (run_id: string, signal: AbortSignal) =>
    api.get("/v1/runs/{run_id}/subject", { run_id, subject_key: standing.subject_key }, { signal }).then(
      (story) => story.deliveries,
      (error) => (isRefusal(error, "run_pruned") ? [] : Promise.reject(error)),
    );
  const load = useLoad((signal) => Promise.all(runs.map((run) => deliveriesOf(run, signal))), [runs.join()]);
  return (
    <Loaded of={load}>
      {(deliveries) => <Acts deliveries={deliveries.flat()} fired={standing.acted} />}
    </Loaded>
  );
}

const askToOverride = (app_id: string, subject_key: string) =>
  ask({
    title: `Ask to override ${subject_key}`,
    body: (
      <TextField
        label="Why should it be decided otherwise?"
        name="question"
        hint="This opens a review. The decision stands until it has every approval that it needs."
        multiline
        required
      />
    ),
    verb: "Ask",
    act: (values) =>
      api
        .post("/v1/apps/{app_id}/reviews", { app_id }, { subject_key, question: textOf(values, "question") })
        .then(refresh),
  });

const Now = ({ standing }: { standing: Standing }) => (
  <Panel title="Where it stands">
    <Padded>
      <div class="across">
        <Facts
          pairs={[
            ["Decision", standing.decision],
            ["By", deciderOf(standing)],
            ["Since", <Moment key="since" at={standing.updated_at} />],
            ["Acts", standing.acted?.join(", ") || "None"],
            ...Object.entries(standing.outputs).map(
              ([name, value]) => [name, <Value key={name} of={value} />] as const,
            ),
          ]}
        />
      </div>
      {standing.review_id && (
        <Notice tone="busy">
          It waits for a person, and no act fires meanwhile.{" "}
          <a href={path`#/reviews/${standing.review_id}`}>Open its review</a>.
        </Notice>
      )}
    </Padded>
  </Panel>
);

function Whole({ standing, steps }: { standing: Standing; steps: Step[] }) {
  const shownRun = useQuery().run ?? standing.run_id;
  return (
    <>
      <Now standing={standing} />
      {Boolean(standing.acted?.length) && <AllActs {...{ standing, steps, shownRun }} />}
      <History {...{ steps, shownRun }} />
      <InRun key={shownRun} runId={shownRun} subjectKey={standing.subject_key} />
    </>
  );
}

export function SubjectPage({ appId, subjectKey }: { appId: string; subjectKey: string }) {
  const load = useLoad((signal) => loadSubject(appId, subjectKey, signal), [appId, subjectKey]);
  return (
    <Loaded of={load}>
      {({ app, standing, steps }) => (
        <>
          <PageHead
            back={app ? { href: path`#/apps/${app.id}/runs`, label: app.display_name } : undefined}
            title={subjectKey}
            about={!app && "Its app was deleted."}
            beside={standing && <Badge state={standing.outcome} />}
            actions={
              app?.enabled &&
              standing &&
              !standing.review_id &&
              may("run") && <Button onClick={() => askToOverride(app.id, subjectKey)}>Ask to override</Button>
            }
          />
          {standing ? (
            <Whole {...{ standing, steps }} />
          ) : (
            <Panel>
              <Empty
                title="It has no standing decision"
                action={<Button onClick={load.reload}>Look again</Button>}
              >
                A subject gets one shortly after a live run has decided it. A row with a blank key gets none.
              </Empty>
            </Panel>
          )}
        </>
      )}
    </Loaded>
  );
}
