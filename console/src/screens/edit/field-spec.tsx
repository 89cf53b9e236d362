// How one column is read. New app and the editor both use these.

import { useId } from "preact/hooks";
import type { Schema } from "../../api/client";
import { asText } from "../../api/json";
import { Choice, SelectField, TextField } from "../../ui/fields";
import { count } from "../../ui/format";
import type { FieldSpec, FieldType } from "../rules/content";
import { FIELD_TYPES, optionsOf } from "../rules/wording";
import { Suggestions, useTyped } from "./bound-fields";

export type ColumnProfile = Schema<"ColumnProfile">;

export const ENCODINGS = [
  ["", "Unicode or Western"],
  ["windows-1250", "Central European (windows-1250)"],
  ["windows-1251", "Cyrillic (windows-1251)"],
  ["windows-1252", "Western European (windows-1252)"],
  ["windows-1253", "Greek (windows-1253)"],
  ["windows-1254", "Turkish (windows-1254)"],
  ["windows-1257", "Baltic (windows-1257)"],
  ["shift_jis", "Japanese (shift_jis)"],
  ["gb18030", "Chinese (gb18030)"],
] as const;

export const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

const DECIMALS = [
  ["", "Any format"],
  [".", "1,200.50"],
  [",", "1.200,50"],
] as const;

const isTime = (type: FieldType) => type === "date" || type === "timestamp";

/** Without the keys that are blank, and as its type alone where that is all. */
export function compact(spec: FieldSpec): FieldSpec | FieldType {
  const given = Object.entries(spec).filter(([, value]) => value);
  return given.length > 1 ? (Object.fromEntries(given) as FieldSpec) : spec.type;
}

interface SpecProps {
  name: string;
  spec: FieldSpec;
  onChange: (spec: FieldSpec) => void;
}

export function TypeControls({ name, spec, onChange }: SpecProps) {
  const { column, personal, format, timezone } = spec;
  const retyped = (type: FieldType) =>
    onChange({ type, column, personal, ...(isTime(type) && { format, timezone }) });
  return (
    <div class="type-controls">
      <SelectField
        label={`Type of ${name}`}
        hideLabel
        options={optionsOf(FIELD_TYPES)}
        value={spec.type}
        onChange={retyped}
      />
      {spec.type === "number" && (
        <SelectField
          label={`How ${name} is written`}
          hideLabel
          options={DECIMALS}
          value={spec.decimal ?? ""}
          onChange={(decimal) => onChange({ ...spec, decimal: decimal || undefined })}
        />
      )}
      {isTime(spec.type) && (
        <Suggesting
          label={`How ${name} is written`}
          placeholder="Any format"
          text={format}
          suggestions={["DD/MM/YYYY", "MM/DD/YYYY", "YYYY/MM/DD"]}
          onText={(text) => onChange({ ...spec, format: text })}
        />
      )}
      {(spec.type === "timestamp" || timezone) && (
        <Suggesting
          label={`Time zone of ${name}`}
          placeholder="Time zone: UTC"
          text={timezone}
          suggestions={TIME_ZONES}
          onText={(text) => onChange({ ...spec, timezone: text })}
        />
      )}
    </div>
  );
}

interface SuggestingProps {
  label: string;
  placeholder: string;
  text?: string;
  suggestions?: string[];
  onText: (text: string) => void;
}

export function Suggesting({ text = "", suggestions, onText, ...rest }: SuggestingProps) {
  const list = useId();
  return (
    <>
      <TextField
        {...rest}
        {...useTyped(text, (typed) => onText(typed.trim()))}
        hideLabel
        {...{ list: suggestions && list }}
      />
      <Suggestions id={list} texts={suggestions} />
    </>
  );
}

export const PersonalChoice = ({ name, spec, onChange }: SpecProps) => (
  <Choice checked={spec.personal === true} onChange={(personal) => onChange({ ...spec, personal })}>
    <span class="unseen">{name} is personal</span>
  </Choice>
);

export function Samples({ of }: { of?: ColumnProfile }) {
  if (!of) return null;
  const texts = of.samples.slice(0, 3).map((each) => asText(each).replace(/T00:00:00(\.0+)?Z$/, ""));
  const gaps = [
    of.blank && `${count(of.blank)} blank`,
    of.unreadable && `${count(of.unreadable)} not of this type`,
  ];
  return (
    <div class="samples">
      <p class="clip">{texts.join(" · ")}</p>
      <p class="hint">{gaps.filter(Boolean).join(", ")}</p>
    </div>
  );
}

/** A column that can be read in several ways is given its type, so that a file which leaves it open is refused. */
export function proposedSpec({ field, choices }: ColumnProfile): FieldSpec {
  const [choice] = choices as FieldSpec[];
  return choice ? { type: choice.type, column: choice.column } : (field as FieldSpec);
}
