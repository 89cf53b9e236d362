import type { ComponentChildren } from "preact";
import { ask } from "../../ui/dialogs";
import { TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import type { Content } from "../rules/content";

const RESERVED = ["input", "params", "now", "in", "row", "rows", "subject_key", "true", "false", "null", "r"];
const WITHOUT_ACCENT: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
};

/** The words of a text in the letters a to z: `Prüfung März` has `prufung` and `marz`. */
export function plainWords(text: string): string[] {
  const bare = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return bare.replace(/\P{ASCII}/gu, (letter) => WITHOUT_ACCENT[letter] ?? " ").match(/[a-z0-9]+/g) ?? [];
}

export function unused(name: string, taken: string[], joint = "_"): string {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name}${joint}${number}`;
  return free;
}

/** Those that a named value, a table or a read may not take. */
export const namesInUse = ({ logic, contract }: Content): string[] => [
  ...RESERVED,
  ...Object.keys({ ...logic?.let, ...logic?.tables }),
  ...(contract?.reads?.map(({ name }) => name) ?? []),
];

/** A typed name as an expression can spell it. Throws if there is none, or it is taken. */
export function newName(typed: string, taken: string[]): string {
  const name = /^[A-Za-z]\w*$/.test(typed) ? typed : plainWords(typed).join("_");
  if (!/^[A-Za-z]/.test(name)) throw new Error("Start the name with a letter from A to Z.");
  if (taken.includes(name)) throw new Error(`The name ${name} is in use. Choose another.`);
  return name;
}

export const NameField = ({ current }: { current?: string }) => (
  <TextField
    label="Name"
    name="name"
    defaultValue={current}
    required
    maxLength={60}
    hint="Rules use this name. Spaces become underscores."
  />
);

interface NameQuestion {
  title: string;
  taken: string[];
  body?: ComponentChildren;
  add: (name: string, values: FormData) => unknown;
}

export const askName = ({ title, taken, body, add }: NameQuestion): void =>
  ask({
    title,
    verb: "Add",
    body: (
      <>
        <NameField />
        {body}
      </>
    ),
    act: (values) => add(newName(textOf(values, "name"), taken), values),
  });
