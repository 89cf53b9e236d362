// The verdict matrix. The server filters and pages it, so a run of any size costs one page.

import { useEffect, useState } from "preact/hooks";
import { hrefWith, setQuery, useQuery } from "../../address";
import { addressOf, api, type Schema, send } from "../../api/client";
import type { Parameters } from "../../api/types";
import { Badge, Mark } from "../../ui/badges";
import { Button } from "../../ui/button";
import { download } from "../../ui/download";
import { SelectField, TextField } from "../../ui/fields";
import { count, shortId, Value, words } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { type Column, Table } from "../../ui/table";
import type { Sentences } from "../verdict/verdict-view";
import { OUTCOMES } from "../verdict/wording";
import type { Run } from "./run";

const ROUTE = "/v1/runs/{run_id}/verdicts";
const TYPING_PAUSE_MS = 200;

type Verdict = Schema<"Verdict">;

interface MatrixProps {
  run: Run;
  summary: Schema<"Summary">;
  sentences: Sentences;
}

function SubjectFilter({ text }: { text: string }) {
  const [typed, setTyped] = useState(text);
  useEffect(() => setTyped(text), [text]);
  useEffect(() => {
    if (typed === text) return;
    const timer = setTimeout(() => setQuery({ q: typed }, { replace: true }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <TextField
      label="Subject"
      type="search"
      placeholder="Part of its key"
      value={typed}
      onInput={setTyped}
      onKeyDown={({ key }) => key === "Enter" && setQuery({ q: typed }, { replace: true })}
    />
  );
}

function Filters({ summary, sentences, onExport }: Omit<MatrixProps, "run"> & { onExport: () => unknown }) {
  const { rolled = "", decision = "", auto = "", rule, status, q = "" } = useQuery();
  const byCard = summary.rules.flatMap((card) =>
    ([...OUTCOMES, "not_applicable"] as const)
      .filter((each) => card[each] > 0)
      .map((each) => {
        const name = sentences.get(card.rule_id) || card.rule_id;
        return [`${each} ${card.rule_id}`, `${words(each)} (${count(card[each])}): ${name}`] as const;
      }),
  );
  const chooseCard = (choice: string) => {
    const [status, ...rule] = choice.split(" ");
    setQuery({ status, rule: rule.join(" ") });
  };
  return (
    <div class="filters">
      <SelectField
        label="Outcome"
        options={[["", "Any"], ...OUTCOMES.map((each) => [each, words(each)] as const)]}
        value={rolled}
        onChange={(rolled) => setQuery({ rolled })}
      />
      {summary.decisions && (
        <SelectField
          label="Decision"
          options={[
            ["", "Any"],
            ...Object.entries(summary.decisions).map(
              ([name, some]) => [name, `${name} (${count(some)})`] as const,
            ),
          ]}
          value={decision}
          onChange={(decision) => setQuery({ decision })}
        />
      )}
      <SelectField
        label="Rule"
        options={[["", "Any"], ...byCard]}
        value={rule ? `${status} ${rule}` : ""}
        onChange={chooseCard}
      />
      <SelectField
        label="Automatic"
        options={[
          ["", "Either"],
          ["true", "Yes"],
          ["false", "No"],
        ]}
        value={auto}
        onChange={(auto) => setQuery({ auto })}
      />
      <SubjectFilter text={q} />
      <Button onClick={onExport} icon="download">
        Export CSV
      </Button>
    </div>
  );
}

function Later({ verdict: { resolution } }: { verdict: Verdict }) {
  if (!resolution) return null;
  return (
    <div class="row">
      <Badge state={resolution.outcome} /> {resolution.decision}
      <span class="muted clip signer" title={resolution.decided_by.label}>
        by {resolution.decided_by.label}
      </span>
    </div>
  );
}

function Grid({ verdicts, summary, sentences }: Omit<MatrixProps, "run"> & { verdicts: Verdict[] }) {
  const { offset } = useQuery();
  const outputs = [...new Set(verdicts.flatMap((verdict) => Object.keys(verdict.outputs)))];
  const byRule = summary.rules.map(
    ({ rule_id }, at): Column<Verdict> => ({
      heading: (
        <span class="rule-name" title={sentences.get(rule_id) || rule_id}>
          {sentences.get(rule_id) || rule_id}
        </span>
      ),
      cell: ({ rules }) => <Mark state={rules[at]?.outcome ?? "not_applicable"} />,
    }),
  );
  const byOutput = outputs.map(
    (name): Column<Verdict> => ({
      heading: name,
      cell: ({ outputs }) => <Value of={outputs[name]} />,
      kind: "number",
    }),
  );
  return (
    <Table
      label="Verdicts"
      rows={verdicts}
      columns={[
        {
          heading: "Subject",
          cell: ({ subject_key: subject }) => (
            <a class="clip" href={hrefWith({ subject, offset })}>
              {subject}
            </a>
          ),
        },
        { heading: "Outcome", cell: ({ outcome }) => <Badge state={outcome} /> },
        {
          heading: "Decision",
          cell: ({ decision, auto }) => [
            decision,
            auto && (
              <span key="auto" class="muted">
                {" "}
                · auto
              </span>
            ),
          ],
          kind: "tight",
        },
        verdicts.some((verdict) => verdict.resolution) && {
          heading: "Later decision",
          cell: (verdict) => <Later verdict={verdict} />,
          kind: "tight",
        },
        ...byRule,
        ...byOutput,
      ]}
    />
  );
}

export function Matrix({ run, summary, sentences }: MatrixProps) {
  const { rolled, decision, auto, rule, status, q } = useQuery();
  // The server refuses a value that was mistyped in the address.
  const filter = { run_id: run.id, rolled, decision, auto, rule, status, q } as Parameters<
    "get",
    typeof ROUTE
  >;
  const page = usePage(
    async ({ offset, limit }, signal) => {
      const { verdicts, total } = await api.get(ROUTE, { ...filter, offset, limit }, { signal });
      return { items: verdicts, total, offset };
    },
    Object.values(filter),
    { size: 50 },
  );
  const exportCsv = async () => {
    const answer = await send("GET", addressOf(ROUTE, { ...filter, format: "csv" }));
    download(await answer.blob(), `verdicts-${shortId(run.id)}.csv`);
  };
  return (
    <>
      <Filters {...{ summary, sentences }} onExport={exportCsv} />
      <Panel class="matrix">
        <Paged of={page} empty={<Empty title="No subject matches">Loosen a filter.</Empty>}>
          {(verdicts, { offset }) => <Grid key={offset} {...{ verdicts, summary, sentences }} />}
        </Paged>
      </Panel>
    </>
  );
}
