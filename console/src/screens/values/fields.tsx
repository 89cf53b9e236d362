import { asText, type Json } from "../../api/json";
import { attempt, Choice, Group, type Options, SelectField, TextField } from "../../ui/fields";
import { words } from "../../ui/format";
import { type Entry, entryValue, idOf, type Kind, kindOf, type Typed } from "./entries";
import "./values.css";

const KINDS: Options<Kind> = [
  ["text", "Text"],
  ["number", "Number"],
  ["yes_no", "Yes or no"],
  ["json", "List (JSON)"],
];

interface FieldsProps {
  entries: Entry[];
  typed: Typed;
  onChange: (typed: Typed) => void;
  /** The letter that reaches an option or an entry, by the option's value or the entry's name. */
  shortcuts?: Record<string, string>;
}

const optionLabel = (value: Json) =>
  typeof value === "boolean" ? (value ? "Yes" : "No") : words(asText(value) || "(empty)");

function EntryField({
  entry,
  typed,
  onChange,
  shortcuts = {},
}: Omit<FieldsProps, "entries"> & { entry: Entry }) {
  const { label, options, required, hint } = entry;
  const id = idOf(entry);
  const given = typed[id] ?? { text: "" };
  const change = (part: Partial<typeof given>) => onChange({ ...typed, [id]: { ...given, ...part } });
  const letter = (name: string) => (Object.hasOwn(shortcuts, name) ? shortcuts[name] : undefined);
  if (options) {
    return (
      <Group legend={label} hint={hint} class="boxed">
        {options.map((option) => (
          <Choice
            key={JSON.stringify(option)}
            type="radio"
            name={id}
            required={required}
            checked={given.text === JSON.stringify(option)}
            onChange={() => change({ text: JSON.stringify(option) })}
            aria-keyshortcuts={letter(asText(option))}
          >
            {optionLabel(option)}
          </Choice>
        ))}
      </Group>
    );
  }
  const kind = kindOf(entry, typed);
  const isNote = entry.path.join() === "note";
  return (
    <div class={entry.kind ? undefined : "open-entry"}>
      <TextField
        {...{ label, required }}
        hint={hint ?? (entry.kind === "json" && "As JSON.")}
        value={given.text}
        onInput={(text) => change({ text })}
        error={attempt(() => entryValue(entry, typed)).error}
        multiline={entry.kind === "json" || isNote}
        aria-keyshortcuts={letter(entry.path.join())}
      />
      {!entry.kind && (
        <SelectField
          label={`Kind of ${label}`}
          hideLabel
          options={KINDS}
          value={kind}
          onChange={(kind) => change({ kind })}
        />
      )}
    </div>
  );
}

export const EntryFields = ({ entries, ...rest }: FieldsProps) =>
  entries.map((entry) => <EntryField key={idOf(entry)} entry={entry} {...rest} />);
