import type { Schema } from "../../api/client";
import { type Options, SelectField } from "../../ui/fields";
import { textOf } from "../../ui/form";

type Level = Schema<"HeldGrant">["level"];

const LEVELS: Options<Level> = [
  ["read", "Read: its rules, runs and reviews"],
  ["run", "Run: start runs and read them"],
  ["operate", "Operate: also change and publish its rules"],
  ["decide", "Decide: answer its decision tasks"],
];

export const LevelField = () => <SelectField label="Level" name="level" options={LEVELS} />;

export const levelIn = (values: FormData) => textOf(values, "level") as Level;
