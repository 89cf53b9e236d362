import { refresh, useQuery } from "../../address";
import { api, type Schema } from "../../api/client";
import { decimal, exact } from "../../api/decimal";
import { type Exact, parseNumber } from "../../api/json";
import { may } from "../../api/session";
import { Button } from "../../ui/button";
import { ask, openDialog } from "../../ui/dialogs";
import { TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { plural } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty } from "../../ui/states";
import type { App } from "../app/app";
import { UnsavedNotice } from "../publish/unsaved-notice";
import { exactPercent, shifted } from "../rules/percent";
import { CaseDialog } from "./case-dialog";
import { CaseList } from "./case-list";
import { amend } from "./cases";
import { FirstCasesButton } from "./first-cases";
import { DraftScore, RunScore } from "./score";
import { Strength } from "./strength";

const TOLERANCE = "Percent of the cases that may be broken";

const setTolerance = (app: App, present: Exact) =>
  ask({
    title: "Tolerance",
    verb: "Save",
    body: (
      <TextField
        label={TOLERANCE}
        hint="With 10, one case in ten may get another answer."
        name="percent"
        defaultValue={shifted(present, 2)}
        inputMode="decimal"
        required
      />
    ),
    async act(values) {
      const percent = decimal(parseNumber(textOf(values, "percent").replace(/\s*%$/, ""), "Tolerance"));
      if (percent.lt(0) || percent.gt(100)) throw new Error("Tolerance: write a number from 0 to 100.");
      await amend(app.id, { tolerance: exact(percent.times("0.01")) });
      refresh();
    },
  });

/** A single decision with no key cannot be named, so its case is kept from its run. */
function AddCase({ app }: { app: App }) {
  const proposed = { subject_key: "", expected_outcome: "passed" } as const;
  const open = () => openDialog((close) => <CaseDialog appId={app.id} proposed={proposed} onClose={close} />);
  return app.working?.subjects || app.working?.key ? (
    <Button onClick={open} icon="plus">
      Add case
    </Button>
  ) : null;
}

function Cases({ app, set }: { app: App; set: Schema<"SavedSet"> }) {
  const { run_id } = useQuery();
  const isTested = may("operate") && app.mode !== "external" && app.working !== null;
  const test = useLoad(
    async (signal) =>
      isTested ? api.post("/v1/apps/{app_id}/acceptance/test", { app_id: app.id }, {}, { signal }) : null,
    [set.updated_at, app.working?.content_hash],
  );
  // After a removal the test can be back before the set, whose rows its positions then do not fit.
  const fits = test.data && !test.loading && test.data.evaluated + test.data.skipped === set.cases.length;
  const actions = may("operate") && (
    <>
      {isTested && (
        <Button onClick={() => openDialog((close) => <Strength app={app} onClose={close} />)}>
          Test strength
        </Button>
      )}
      <Button onClick={() => setTolerance(app, set.tolerance)}>Tolerance</Button>
      <AddCase app={app} />
    </>
  );
  const tolerated = decimal(set.tolerance).eq(0) ? "None" : exactPercent(set.tolerance);
  return (
    <>
      {isTested && <UnsavedNotice app={app} />}
      {isTested && (
        <Loaded of={test}>
          {(card) => card && <DraftScore label={app.working?.label ?? ""} card={card} />}
        </Loaded>
      )}
      {(run_id || !isTested) && <RunScore key={set.updated_at} app={app} runId={run_id} />}
      <Panel
        title="Cases"
        about={`${plural(set.cases.length, "case")}. ${tolerated} may be broken.`}
        actions={actions}
      >
        <CaseList appId={app.id} set={set} card={(fits && test.data) || undefined} isTested={isTested} />
      </Panel>
    </>
  );
}

export function AcceptanceTab({ app }: { app: App }) {
  const load = useLoad((signal) => api.get("/v1/apps/{app_id}/acceptance", { app_id: app.id }, { signal }));
  const start = may("operate") && (
    <div class="row">
      <FirstCasesButton app={app} />
      <AddCase app={app} />
    </div>
  );
  return (
    <Loaded of={load}>
      {({ acceptance }) =>
        acceptance ? (
          <Cases app={app} set={acceptance} />
        ) : (
          <Panel>
            <Empty title="No acceptance cases yet" action={start}>
              A case is a subject whose right answer you know. Every draft is tested on the cases before it is
              published.
            </Empty>
          </Panel>
        )
      }
    </Loaded>
  );
}
