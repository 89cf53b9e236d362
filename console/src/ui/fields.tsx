import type { ComponentChildren, ComponentProps } from "preact";
import { useId } from "preact/hooks";
import { messageOf } from "./toast";

interface Labelled {
  label: string;
  hint?: ComponentChildren;
  error?: string | null | false;
  hideLabel?: boolean;
}

interface ControlAttributes {
  id: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

type FieldProps = Labelled & { children: (attributes: ControlAttributes) => ComponentChildren };

export function Field({ label, hint, error, hideLabel, children }: FieldProps) {
  const id = useId();
  const described = [error && `${id}-error`, hint && `${id}-hint`].filter(Boolean).join(" ");
  return (
    <div class="field">
      <label for={id} class={hideLabel ? "unseen" : undefined}>
        {label}
      </label>
      {children({ id, "aria-describedby": described || undefined, "aria-invalid": error ? true : undefined })}
      {error && (
        <p id={`${id}-error`} class="field-error" role="alert">
          {error}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} class="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

type TextFieldProps = Labelled &
  Omit<ComponentProps<"input">, "onInput" | "value" | "label"> & {
    value?: string;
    onInput?: (text: string) => void;
    multiline?: boolean;
  };

/** Give it `value` and `onInput`, or a `name` for its form to read. */
export function TextField({ label, hint, error, hideLabel, onInput, multiline, ...rest }: TextFieldProps) {
  const Control = (multiline ? "textarea" : "input") as "input";
  return (
    <Field {...{ label, hint, error, hideLabel }}>
      {(attributes) => (
        <Control
          autocomplete="off"
          {...(rest as object)}
          {...attributes}
          onInput={(event) => onInput?.(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export type Options<T extends string = string> = readonly (readonly [value: T, label: string])[];

interface SelectFieldProps<T extends string> extends Labelled {
  options: Options<T>;
  value?: T;
  defaultValue?: T;
  onChange?: (value: T) => void;
  name?: string;
  disabled?: boolean;
  required?: boolean;
}

export function SelectField<T extends string>(props: SelectFieldProps<T>) {
  const { options, value, defaultValue, onChange, name, disabled, required } = props;
  return (
    <Field {...props}>
      {(attributes) => (
        <select
          {...{ name, value, disabled, required }}
          {...attributes}
          onChange={(event) => onChange?.(event.currentTarget.value as T)}
        >
          {options.map(([each, label]) => (
            <option key={each} value={each} {...(each === defaultValue && { defaultSelected: true })}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface ChoiceProps {
  children: ComponentChildren;
  type?: "checkbox" | "radio";
  name?: string;
  value?: string;
  checked?: boolean;
  defaultChecked?: boolean;
  disabled?: boolean;
  required?: boolean;
  onChange?: (checked: boolean) => void;
}

export const Choice = ({ children, type = "checkbox", onChange, ...rest }: ChoiceProps) => (
  <label class="choice">
    <input
      type={type as "checkbox"}
      {...rest}
      onChange={(event) => onChange?.(event.currentTarget.checked)}
    />
    {children}
  </label>
);

interface GroupProps {
  legend: string;
  children: ComponentChildren;
  hint?: ComponentChildren;
  class?: string;
}

export const Group = ({ legend, children, hint, class: look }: GroupProps) => (
  <fieldset class={look}>
    <legend>{legend}</legend>
    <div class="choices">{children}</div>
    {hint && <p class="hint">{hint}</p>}
  </fieldset>
);

interface SegmentsProps<T extends string> {
  label: string;
  options: Options<T>;
  value: T;
  onChange: (value: T) => void;
}

export const Segments = <T extends string>({ label, options, value, onChange }: SegmentsProps<T>) => (
  <div class="segments" role="group" aria-label={label}>
    {options.map(([each, text]) => (
      <button key={each} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
        {text}
      </button>
    ))}
  </div>
);

/** What typed text means, or why it means nothing. The text is the state; both of these follow from it. */
export function attempt<T>(
  read: () => T,
): { value: T; error?: undefined } | { value?: undefined; error: string } {
  try {
    return { value: read() };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
