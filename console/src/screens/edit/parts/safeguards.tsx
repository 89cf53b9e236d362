import { useState } from "preact/hooks";
import { Choice, SelectField, TextField } from "../../../ui/fields";
import { Padded, Panel } from "../../../ui/layout";
import { cronOf, DAYS, plainSchedule } from "../../rules/schedule";
import { FALLBACKS, optionsOf } from "../../rules/wording";
import { CheckAt, NumberAt, SelectAt, TextAt } from "../bound-fields";
import { TIME_ZONES } from "../field-spec";
import { useEditor } from "../state/editor";
import { USUAL_GATE } from "../usual-gate";
import { TeamAt } from "./team";

function Gate() {
  const { content, set } = useEditor();
  return (
    <Panel title="The gate" about="It checks a draft against your history before the draft can be published.">
      <Padded>
        <Choice
          checked={Boolean(content.gate)}
          onChange={(isOn) => set(["gate"], isOn ? USUAL_GATE : undefined)}
        >
          The gate is on
        </Choice>
        {content.gate && (
          <>
            <div class="fields">
              <NumberAt
                path={["gate", "max_flipped_share"]}
                label="Subjects that may flip, in %"
                placeholder="Any number"
                percent
              />
              <NumberAt path={["gate", "days"]} label="Days of history" placeholder="The last 50 runs" />
            </div>
            <CheckAt path={["gate", "acceptance"]}>The acceptance cases must pass</CheckAt>
            <CheckAt path={["gate", "second_person"]}>
              Someone other than its last editor must publish a draft
            </CheckAt>
          </>
        )}
      </Padded>
    </Panel>
  );
}

function Ceilings() {
  const { content } = useEditor();
  const names = Object.keys({ ...content.logic?.outputs, ...content.thresholds?.ceilings });
  return (
    <Panel
      title="Ceilings"
      about="A subject with an output above its ceiling is held, whatever the cards say."
    >
      <Padded>
        {!names.length && <p class="muted">Add an output under Results first, such as the amount to pay.</p>}
        <div class="fields">
          {names.map((name) => (
            <NumberAt
              key={name}
              path={["thresholds", "ceilings", name]}
              label={`Ceiling of ${name}`}
              placeholder="None"
            />
          ))}
        </div>
      </Padded>
    </Panel>
  );
}

function People() {
  const { content, set } = useEditor();
  const fallbacks = optionsOf(FALLBACKS).filter(([key]) => key !== "rules" || content.mode === "external");
  return (
    <Panel title="People" about="A card can also ask for an approval of its own.">
      <Padded>
        <div class="fields">
          <SelectAt path={["fallback"]} label="If a subject is held" options={fallbacks} fallback="hold" />
          <NumberAt
            path={["thresholds", "auto_execute_above_confidence"]}
            label="Confidence needed, in %"
            hint="A fuzzy match or an unsure cell lowers it. A subject at or below this is held."
            placeholder="90"
            percent
          />
        </div>
        <Choice
          checked={content.overrides !== "none"}
          onChange={(may) => set(["overrides"], may ? undefined : "none")}
        >
          A settled decision may be overridden
        </Choice>
        {content.overrides !== "none" && (
          <>
            <div class="fields">
              <TeamAt path={["overrides", "team"]} label="Team that must approve an override" />
            </div>
            <CheckAt path={["overrides", "self_approve"]} fallback>
              Whoever asks for an override may approve it
            </CheckAt>
          </>
        )}
      </Padded>
    </Panel>
  );
}

const SCHEDULE = ["triggers", "schedule"];

function Schedule({ cron }: { cron: string }) {
  const { set } = useEditor();
  const [isCustom, setCustom] = useState(!plainSchedule(cron));
  const plain = isCustom ? undefined : plainSchedule(cron);
  return (
    <div class="fields">
      <SelectField
        label="Days"
        options={[...optionsOf(DAYS), ["custom", "A cron schedule"]]}
        value={plain?.days ?? "custom"}
        onChange={(days) => {
          setCustom(days === "custom");
          if (days !== "custom") set([...SCHEDULE, "cron"], cronOf(days, plain?.time ?? "06:00"));
        }}
      />
      {plain ? (
        <TextField
          label="Time"
          type="time"
          value={plain.time}
          onInput={(time) => time && set([...SCHEDULE, "cron"], cronOf(plain.days, time))}
        />
      ) : (
        <TextAt path={[...SCHEDULE, "cron"]} label="Cron" required hint="Minute, hour, day, month, weekday" />
      )}
      <TextAt path={[...SCHEDULE, "timezone"]} label="Time zone" placeholder="UTC" suggestions={TIME_ZONES} />
    </div>
  );
}

function Triggers() {
  const { content, set } = useEditor();
  const schedule = content.triggers?.schedule;
  const daily = { cron: "0 6 * * *", timezone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  return (
    <Panel title="Live runs" about="What may start one.">
      <Padded>
        <CheckAt path={["triggers", "manual"]} fallback>
          A person
        </CheckAt>
        <CheckAt path={["triggers", "api"]} fallback>
          A program, through the API
        </CheckAt>
        <CheckAt path={["triggers", "data_product"]}>
          A new version of a data product that this app reads
        </CheckAt>
        <Choice checked={Boolean(schedule)} onChange={(isOn) => set(SCHEDULE, isOn ? daily : undefined)}>
          A schedule
        </Choice>
        {schedule && <Schedule cron={schedule.cron} />}
      </Padded>
    </Panel>
  );
}

export const SafeguardsPart = () => (
  <>
    <Gate />
    <Ceilings />
    <People />
    <Triggers />
  </>
);
