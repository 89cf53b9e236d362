import type { Options } from "../../../ui/fields";

interface PickProps<T extends string> {
  label: string;
  options: Options<T>;
  value: T;
  onChange: (value: T) => void;
}

/** A select inside a sentence, with no label in sight. */
export const Pick = <T extends string>({ label, options, value, onChange }: PickProps<T>) => (
  <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
    {options.map(([each, text]) => (
      <option key={each} value={each}>
        {text}
      </option>
    ))}
  </select>
);
