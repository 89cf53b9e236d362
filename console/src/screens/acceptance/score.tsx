import { path } from "../../address";
import { api, isRefusal, type Schema } from "../../api/client";
import { shareOf } from "../../api/decimal";
import { Badge } from "../../ui/badges";
import { count, plural, shortId } from "../../ui/format";
import { Figures, Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Notice, Warnings } from "../../ui/states";
import type { App } from "../app/app";
import { MismatchTable } from "./cases";

type Scorecard = Schema<"Scorecard">;

const figuresOf = ({ matched, evaluated, skipped }: Scorecard, unscored: string) =>
  [
    ["As expected", count(matched)],
    ["Broken", count(evaluated - matched)],
    [unscored, count(skipped)],
    ["Share of all cases", shareOf(matched, evaluated + skipped)],
  ] as const;

/** The draft against every case, as the gate tests it. The gate refuses a case that it cannot score. */
export function DraftScore({ label, card }: { label: string; card: Scorecard }) {
  const passes = card.pass && !card.skipped;
  const failure = card.mismatches.length && !card.pass ? "Fails" : "Not every case can be tested";
  const warnings = card.warnings.filter((text) => !/^(Skipped, as no data|No case was evaluated)/.test(text));
  return (
    <Panel
      title={`${label} against all cases`}
      about="Each case is decided again on the rows that it was kept with."
      actions={<Badge state={passes ? "passed" : "failed"} label={passes ? "Passes" : failure} />}
    >
      <Figures pairs={figuresOf(card, "Not tested")} />
      {warnings.length > 0 && (
        <Padded>
          <Warnings texts={warnings} />
        </Padded>
      )}
    </Panel>
  );
}

/** What one run decided, by default the latest. It says nothing of the cases that the run does not hold. */
export function RunScore({ app, runId }: { app: App; runId?: string }) {
  const load = useLoad(
    (signal) =>
      api
        .get("/v1/apps/{app_id}/acceptance/check", { app_id: app.id, run_id: runId }, { signal })
        .catch((error) => (isRefusal(error, "no_completed_run") ? null : Promise.reject(error))),
    [runId],
  );
  return (
    <Loaded of={load}>
      {(card) =>
        card ? (
          <Panel
            title={runId ? "One run alone" : "The latest run alone"}
            about={
              <>
                <a href={path`#/runs/${card.run_id ?? ""}`}>Run {shortId(card.run_id ?? "")}</a> holds{" "}
                {count(card.evaluated)} of {plural(card.evaluated + card.skipped, "case")}.
              </>
            }
          >
            <Figures pairs={figuresOf(card, "Not in this run")} />
            {card.mismatches.length > 0 && <MismatchTable mismatches={card.mismatches} />}
          </Panel>
        ) : (
          <Notice tone="busy">There is no run yet to compare the cases with.</Notice>
        )
      }
    </Loaded>
  );
}
