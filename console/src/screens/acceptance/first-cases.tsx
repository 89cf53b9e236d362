// A first set of cases, chosen from what the latest run decided.

import { refresh } from "../../address";
import { api } from "../../api/client";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { Ask, openDialog } from "../../ui/dialogs";
import { Choice, Group } from "../../ui/fields";
import { textsOf } from "../../ui/form";
import { plural } from "../../ui/format";
import { Loaded, useLoad } from "../../ui/load";
import { Empty } from "../../ui/states";
import { toast } from "../../ui/toast";
import type { App } from "../app/app";
import { OUTCOMES } from "../verdict/wording";
import { amend, nameOf } from "./cases";
import { caseOf } from "./keep-case";
import "./acceptance.css";

const OF_EACH_OUTCOME = 4;
const SEARCHED_RUNS = 25;

async function examples(app: App, signal: AbortSignal) {
  const { runs } = await api.get(
    "/v1/apps/{app_id}/runs",
    { app_id: app.id, status: "completed", limit: SEARCHED_RUNS },
    { signal },
  );
  // What an earlier state of the draft decided is no guide to the right answers.
  const present = [app.working?.content_hash, app.active?.content_hash];
  const run_id = runs.find((run) => present.includes(run.content_hash))?.id;
  if (!run_id) return { run_id, verdicts: [] };
  const pages = await Promise.all(
    OUTCOMES.map((rolled) =>
      api.get("/v1/runs/{run_id}/verdicts", { run_id, rolled, limit: OF_EACH_OUTCOME }, { signal }),
    ),
  );
  return { run_id, verdicts: pages.flatMap((page) => page.verdicts) };
}

function FirstCases({ app, onClose }: { app: App; onClose: () => void }) {
  const load = useLoad((signal) => examples(app, signal));
  const { run_id = "", verdicts = [] } = load.data ?? {};
  const sentenceOf = (id: string) =>
    String(app.working?.cards.find((card) => card.id === id)?.sentence || id);

  async function keep(values: FormData) {
    const chosen = textsOf(values, "case");
    const add = verdicts.filter((_, at) => chosen.includes(`${at}`)).map((each) => caseOf(each, run_id));
    if (!add.length) throw new Error("Tick at least one subject whose answer is right.");
    await amend(app.id, { add, run_id });
    toast(`${plural(add.length, "case")} kept.`);
    refresh();
  }

  const toRuns = (
    <a class="button" href={`${app.href}/runs`}>
      Go to Runs
    </a>
  );
  return (
    <Ask title="Choose cases" verb="Keep as cases" act={keep} onClose={onClose} disabled={!verdicts.length}>
      <Loaded of={load}>
        {() =>
          verdicts.length ? (
            <Group
              legend="Tick the subjects of the latest run whose answer you know to be right"
              class="first-cases"
            >
              {verdicts.map((verdict, at) => (
                <Choice key={at} name="case" value={`${at}`}>
                  <span>
                    {nameOf(caseOf(verdict, run_id))} <Badge state={verdict.outcome} />{" "}
                    <span class="hint">
                      {verdict.rules
                        .filter(({ outcome }) => outcome === "failed" || outcome === "indeterminate")
                        .map(({ rule_id }) => sentenceOf(rule_id))
                        .join(" · ")}
                    </span>
                  </span>
                </Choice>
              ))}
            </Group>
          ) : (
            <Empty title="These rules have not decided a run yet" action={toRuns}>
              Make a dry run of a file, then choose cases from it.
            </Empty>
          )
        }
      </Loaded>
    </Ask>
  );
}

export const FirstCasesButton = ({ app }: { app: App }) => (
  <Button kind="primary" onClick={() => openDialog((close) => <FirstCases app={app} onClose={close} />)}>
    Choose cases
  </Button>
);
