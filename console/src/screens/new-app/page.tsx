import { setQuery, useQuery } from "../../address";
import { api } from "../../api/client";
import { may } from "../../api/session";
import { Choice, Group, Segments } from "../../ui/fields";
import { PageHead, Panel } from "../../ui/layout";
import { NeedsRole } from "../../ui/states";
import { optionsOf } from "../rules/wording";
import { FromData } from "./from-data";
import { FromModel } from "./from-model";
import { Naming } from "./naming";
import { TEMPLATES } from "./templates";
import "./new-app.css";

const STARTS = { data: "Your data", rules: "A file of rules", template: "A template" };

function FromTemplate() {
  const { template: key = "invoices" } = useQuery();
  const template = Object.hasOwn(TEMPLATES, key) ? TEMPLATES[key] : undefined;
  const tryOut = (app_id: string) =>
    Promise.all(
      (template?.inputs ?? []).map((input) =>
        api.post("/v1/apps/{app_id}/runs", { app_id }, { input, dry_run: true }),
      ),
    );
  return (
    <Naming
      proposed={template?.inputs.length ? template.name : ""}
      content={() => template?.content ?? {}}
      tryOut={tryOut}
    >
      <Group legend="Template" class="boxed templates">
        {Object.entries(TEMPLATES).map(([each, { name, about }]) => (
          <Choice
            key={each}
            type="radio"
            name="template"
            checked={each === key}
            onChange={() => setQuery({ template: each }, { replace: true })}
          >
            <span>
              {name} <small>{about}</small>
            </span>
          </Choice>
        ))}
      </Group>
    </Naming>
  );
}

export function NewAppPage() {
  const { from } = useQuery();
  const start = from === "rules" || from === "template" ? from : "data";
  return (
    <>
      <PageHead
        title="New app"
        about="An app makes one kind of decision. Nothing goes live until you publish and enable it."
        back={{ href: "#/apps", label: "Apps" }}
      />
      {may("configure") ? (
        <>
          <Segments
            label="Where to start"
            options={optionsOf(STARTS)}
            value={start}
            onChange={(next) => setQuery({ from: next })}
          />
          {start === "data" && <FromData />}
          {start === "rules" && <FromModel />}
          {start === "template" && <FromTemplate />}
        </>
      ) : (
        <Panel>
          <NeedsRole tier="configure" what="Making an app" />
        </Panel>
      )}
    </>
  );
}
