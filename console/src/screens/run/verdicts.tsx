import { path, setQuery, useQuery } from "../../address";
import type { Schema } from "../../api/client";
import { Mark } from "../../ui/badges";
import { Drawer } from "../../ui/dialogs";
import { count, plural, words } from "../../ui/format";
import { Figures, Panel } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { KeepAsCase } from "../acceptance/keep-case";
import { Acts } from "../verdict/aftermath";
import { Pruned, Story } from "../verdict/story";
import type { Sentences } from "../verdict/verdict-view";
import { OUTCOMES } from "../verdict/wording";
import { Matrix } from "./matrix";
import { isUnderWay, type Run } from "./run";

const STAGES: Record<Schema<"Progress">["stage"], string> = {
  queued: "Waiting for its turn",
  waiting: "Waiting for an app that it reads",
  freezing: "Reading the data",
  deciding: "Deciding",
  sealing: "Saving the verdicts",
};

function UnderWay({ run: { status, progress } }: { run: Run }) {
  const stages = Object.keys(STAGES);
  const outside = status === "awaiting_decision";
  const stage = progress?.stage ?? "queued";
  return (
    <div class="panel" role="status">
      <Empty
        title={`${outside ? "Waiting for an outside decider" : STAGES[stage]}…`}
        action={
          !outside && (
            <progress aria-label="Progress" value={stages.indexOf(stage) + 1} max={stages.length + 1} />
          )
        }
      >
        {progress?.rows ? `${plural(progress.rows, "row")}. ` : ""}This page updates by itself, and the run
        goes on if you leave.
      </Empty>
    </div>
  );
}

interface VerdictsProps {
  run: Run;
  sentences: Sentences;
}

const SubjectStory = ({ run, sentences, subjectKey }: VerdictsProps & { subjectKey?: string }) => (
  <Story runId={run.id} {...{ subjectKey, sentences }}>
    {({ verdict, deliveries }) => (
      <>
        <Acts deliveries={deliveries} />
        <div class="row">
          {!run.dry_run && verdict.subject_key && (
            <a class="button" href={path`#/subjects/${run.app_id}/${verdict.subject_key}`}>
              Its whole story
            </a>
          )}
          <KeepAsCase appId={run.app_id} runId={run.id} verdict={verdict} />
        </div>
      </>
    )}
  </Story>
);

export function VerdictsTab({ run, sentences }: VerdictsProps) {
  const { subject, offset } = useQuery();
  const { summary } = run;
  if (isUnderWay(run)) return <UnderWay run={run} />;
  if (run.status !== "completed" || !summary) {
    return (
      <Panel>
        <Empty title="No verdicts">The run ended before it decided. The journal shows how far it came.</Empty>
      </Panel>
    );
  }
  if (run.outcome && !run.pruned_at) return <SubjectStory {...{ run, sentences }} />;
  const close = () => setQuery({ subject: null, rows_offset: null, offset }, { replace: true });
  return (
    <>
      <Panel>
        <Figures
          pairs={[
            ["Subjects", count(summary.subjects)],
            ...OUTCOMES.map(
              (each) => [[<Mark key={each} state={each} />, words(each)], count(summary[each])] as const,
            ),
            ["Automatic", count(summary.auto)],
          ]}
        />
      </Panel>
      {run.pruned_at ? <Pruned /> : <Matrix {...{ run, summary, sentences }} />}
      {subject && !run.pruned_at && (
        <Drawer key={subject} title={subject} onClose={close} wide>
          <SubjectStory {...{ run, sentences }} subjectKey={subject} />
        </Drawer>
      )}
    </>
  );
}
