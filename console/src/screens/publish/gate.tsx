// What the gate found, check by check.

import type { ComponentChildren } from "preact";
import type { Schema } from "../../api/client";
import { decimal, shareOf } from "../../api/decimal";
import { Badge, Mark } from "../../ui/badges";
import { count, plural } from "../../ui/format";
import { Padded, Panel } from "../../ui/layout";
import { FirstCasesButton } from "../acceptance/first-cases";
import type { App } from "../app/app";
import { BacktestProgress } from "../diff/backtest";
import type { Content } from "../rules/content";
import { exactPercent } from "../rules/percent";

type Readiness = Schema<"Readiness">;

interface Check {
  met: boolean;
  text: ComponentChildren;
}

function caseChecks(app: App, { cases, findings }: Readiness, asked: boolean): Check[] {
  const refusals = findings.filter(({ gate }) => gate === "acceptance");
  if (!cases) {
    return refusals.map(({ message }) => ({
      met: false,
      text: message.includes("no acceptance set") ? (
        <div class="spread">
          <p>The gate tests each version on subjects whose right answer you know, and there are none yet.</p>
          <FirstCasesButton app={app} />
        </div>
      ) : (
        message
      ),
    }));
  }
  const others = refusals.filter(({ mismatches }) => !mismatches?.length);
  const matched = `${count(cases.matched)} of ${plural(cases.evaluated, "acceptance case")} decided as expected.`;
  return [
    ...(asked && cases.evaluated ? [{ met: others.length === refusals.length, text: matched }] : []),
    ...others.map(({ message }) => ({ met: false, text: message })),
  ];
}

function flipChecks({ flips, findings }: Readiness): Check[] {
  const counted = flips.map(({ flipped, subjects, max_flipped_share: most, days }) => {
    const history = days ? `the last ${plural(days, "day")}` : "recent live runs";
    const found = subjects
      ? `${count(flipped)} of ${plural(subjects, "decision")} in ${history} would flip (${shareOf(flipped, subjects)}).`
      : "There are no live decisions yet that could flip.";
    return {
      met: decimal(most).times(subjects).gte(flipped),
      text: `${found} At most ${exactPercent(most)} may.`,
    };
  });
  const others = findings.filter(({ gate, flips }) => gate !== "acceptance" && !flips?.length);
  return [...counted, ...others.map(({ message }) => ({ met: false, text: message }))];
}

interface GateProps {
  app: App;
  readiness: Readiness;
  /** Of the draft and of the active version, since both hold. */
  gates: NonNullable<Content["gate"]>[];
  checkAgain: () => unknown;
}

export function Gate({ app, readiness, gates, checkAgain }: GateProps) {
  const { findings, obstacles, backtest_id } = readiness;
  if (!gates.length) {
    return (
      <Panel title="Gate" actions={<Badge state="off" />}>
        <Padded>
          <p>
            Nothing would stop a draft that breaks a case or flips many decisions.{" "}
            <a href={`${app.href}/edit?part=safeguards`}>Switch the gate on</a>.
          </p>
        </Padded>
      </Panel>
    );
  }
  const checks = [
    ...caseChecks(
      app,
      readiness,
      gates.some((gate) => gate.acceptance),
    ),
    ...flipChecks(readiness),
  ];
  if (gates.some((gate) => gate.second_person)) {
    const met = !obstacles.some(({ reason }) => reason === "second_person_required");
    checks.push({
      met,
      text: met
        ? "Someone else changed this draft last, so you are the second person."
        : "A second person must publish.",
    });
  }
  const stops = findings.length > 0 || checks.some(({ met }) => !met);
  const state = stops ? (
    <Badge state="failed" label="Stops this draft" />
  ) : (
    <Badge state="passed" label="Lets it pass" />
  );
  return (
    <Panel title="Gate" actions={backtest_id && !stops ? <Badge state="running" label="Checking" /> : state}>
      <Padded>
        <ul class="gate-checks">
          {checks.map(({ met, text }, at) => (
            <li key={at}>
              <Mark state={met ? "passed" : "failed"} />
              <div>{text}</div>
            </li>
          ))}
        </ul>
        {!app.active && gates.some((gate) => gate.max_flipped_share !== undefined) && (
          <p class="muted">A first version flips nothing. From the next one on, the gate counts the flips.</p>
        )}
        {backtest_id && <BacktestProgress key={backtest_id} id={backtest_id} onEnd={checkAgain} />}
      </Padded>
    </Panel>
  );
}
