import { Button } from "../../../ui/button";
import { SelectField } from "../../../ui/fields";
import { Padded, Panel } from "../../../ui/layout";
import { MODES, optionsOf, READ_KINDS } from "../../rules/wording";
import {
  CheckAt,
  ChoicesAt,
  LinesAt,
  NumberAt,
  RemoveAt,
  SelectAt,
  sameOptions,
  TextAt,
} from "../bound-fields";
import { useEditor } from "../state/editor";

const EDITIONS = [
  ["", "The latest"],
  ["1", "Edition 1"],
  ["2", "Edition 2"],
] as const;

const EMBEDS = [
  ["link", "As a link"],
  ["iframe", "In a frame"],
] as const;

function Decider() {
  const { content, set } = useEditor();
  return (
    <Panel title="Who decides">
      <Padded>
        <div class="fields">
          <SelectAt path={["mode"]} label="Mode" options={optionsOf(MODES)} fallback="rules" />
          <SelectField
            label="Edition of the rule language"
            options={EDITIONS as readonly (readonly [string, string])[]}
            value={String(content.semantics ?? "")}
            onChange={(edition) => set(["semantics"], edition ? Number(edition) : undefined)}
          />
        </div>
        {(content.mode === "external" || content.external) && (
          <>
            <div class="fields">
              <NumberAt
                path={["external", "lease_seconds"]}
                label="Seconds that the agent holds a task"
                placeholder="120"
              />
              <NumberAt
                path={["external", "sla_seconds"]}
                label="Seconds within which it must answer"
                placeholder="600"
              />
            </div>
            <CheckAt path={["external", "require_evidence"]} fallback>
              It must cite evidence
            </CheckAt>
          </>
        )}
      </Padded>
    </Panel>
  );
}

function Slots() {
  const { content, set } = useEditor();
  const slots = content.requires ?? [];
  return (
    <>
      {slots.map((_, at) => (
        <div key={at} class="removable" role="group" aria-label={`Slot ${at + 1}`}>
          <div class="fields">
            <TextAt path={["requires", at, "slot"]} label="Slot" required />
            <SelectAt
              path={["requires", at, "kind"]}
              label="Takes a"
              options={optionsOf(READ_KINDS).slice(1)}
            />
            <TextAt path={["requires", at, "description"]} label="Description" />
          </div>
          <RemoveAt path={["requires", at]} name={`slot ${at + 1}`} />
        </div>
      ))}
      <div class="row">
        <Button
          onClick={() => set(["requires", slots.length], { slot: "", kind: "reference_table" })}
          icon="plus"
        >
          Add slot
        </Button>
      </div>
    </>
  );
}

export const AdvancedPart = () => (
  <>
    <Decider />
    <Panel title="Hosting" about="What the app declares when other workspaces install it from a URL.">
      <Padded>
        <div class="fields">
          <TextAt path={["identity", "publisher"]} label="Publisher" />
          <TextAt path={["identity", "homepage"]} label="Home page" />
          <TextAt path={["identity", "contact"]} label="Contact" />
        </div>
        <div class="fields">
          <TextAt path={["display", "icon"]} label="Icon" />
          <TextAt path={["display", "color"]} label="Colour" />
          <TextAt path={["display", "category"]} label="Category" />
        </div>
        <div class="fields">
          <TextAt path={["surface", "url"]} label="Address of its own page" />
          <SelectAt path={["surface", "embed"]} label="That page opens" options={EMBEDS} fallback="link" />
          <LinesAt path={["surface", "context"]} label="That page is told" />
        </div>
        <ChoicesAt
          path={["surface", "scopes"]}
          label="That page may use"
          options={sameOptions(["apps:read", "apps:operate"])}
          fallback={["apps:read"]}
        />
        <ChoicesAt
          path={["required_grants"]}
          label="The app asks for"
          options={sameOptions(["apps:read", "apps:operate", "apps:decide"])}
        />
        <div class="fields">
          <LinesAt path={["subscriptions"]} label="Events that it subscribes to" />
          <TextAt path={["subscriptions_endpoint"]} label="Address that gets them" />
          <LinesAt path={["allowed_origins"]} label="Allowed origins" />
        </div>
        <Slots />
      </Padded>
    </Panel>
  </>
);
