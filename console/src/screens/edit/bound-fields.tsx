// Fields that show and change one place of the draft, with that place's problems below them.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { asText, isNumber, parse, parseNumber } from "../../api/json";
import { Button } from "../../ui/button";
import { attempt, Choice, Group, type Options, SelectField, TextField } from "../../ui/fields";
import { shifted } from "../rules/percent";
import { isWithin, type Path, pathText, valueAt } from "./state/draft";
import { useEditor } from "./state/editor";
import type { Problem } from "./state/problems";
import { unreadable, unsettled } from "./state/unsettled";

export const NUMBER_ADVICE = "Write a number such as 1200.50, with a point and no separators.";

/** Where points group thousands, `1.200` is typed for twelve hundred. */
export const PointWarning = ({ text }: { text: string }) =>
  /^-?[1-9]\d{0,2}\.\d{3}$/.test(text) ? (
    <p class="field-warning">The point is a decimal point. For {text.replace(".", "")}, leave it out.</p>
  ) : null;

export function useBound(path: Path) {
  const { draft, set, checks } = useEditor();
  const own = pathText(path);
  const problems = checks.problems.filter((problem) => isWithin(problem.path, own));
  return {
    value: valueAt(draft, path) ?? undefined,
    set: (value: unknown) => set(path, value),
    problems,
    error: problems[0]?.message,
  };
}

/** While a field has the focus it shows what was typed, and not that text read and written again. */
export function useTyped(shown: string, onText: (text: string) => void) {
  const [typed, setTyped] = useState<string | null>(null);
  const onInput = (text: string) => {
    setTyped(text);
    onText(text);
  };
  return { value: typed ?? shown, onInput, onBlur: () => setTyped(null) };
}

interface PlaceProps {
  path: Path;
  children: ComponentChildren;
  /** A code box inside it takes the focus, since that can point at a column. */
  hasCode?: boolean;
}

/** Takes the focus when its place is asked for. */
export function Place({ path, children, hasCode }: PlaceProps) {
  const { wanted } = useEditor();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (hasCode || !wanted || wanted.isReached || !isWithin(wanted.path, pathText(path))) return;
    wanted.isReached = true;
    const within = (selector: string) => element.current?.querySelector<HTMLElement>(selector);
    element.current?.closest("details")?.setAttribute("open", "");
    (within("[aria-invalid=true]") ?? within("input, select, textarea"))?.focus();
  }, [wanted]);
  return (
    <div ref={element} class="place">
      {children}
    </div>
  );
}

export const Messages = ({ of }: { of: Problem[] }) =>
  of.map(({ message, isWarning }) => (
    <p key={message} class={isWarning ? "field-warning" : "field-error"}>
      {message}
    </p>
  ));

/** The problems of a whole, such as a read, that belong to none of its fields. */
export function OwnProblems({ path }: { path: Path }) {
  return <Messages of={useBound(path).problems.filter((problem) => problem.path === pathText(path))} />;
}

interface BoundProps {
  path: Path;
  label: string;
  hint?: ComponentChildren;
  placeholder?: string;
  hideLabel?: boolean;
}

interface TextProps extends BoundProps {
  /** A blank text stays in the draft, where it is a problem, and is not left out. */
  required?: boolean;
  multiline?: boolean;
  suggestions?: string[];
  class?: string;
}

export function TextAt({ path, required, suggestions, ...rest }: TextProps) {
  const { value, set, error } = useBound(path);
  const typed = useTyped(asText(value ?? ""), (text) => set(text.trim() || (required ? "" : undefined)));
  const list = useId();
  return (
    <Place path={path}>
      <TextField {...rest} {...typed} error={error} {...{ list: suggestions && list }} />
      <Suggestions id={list} texts={suggestions} />
    </Place>
  );
}

export const Suggestions = ({ id, texts }: { id: string; texts?: string[] }) =>
  texts ? (
    <datalist id={id}>
      {texts.map((text) => (
        <option key={text} value={text} />
      ))}
    </datalist>
  ) : null;

/** With `percent`, a share is shown and typed as a percentage. */
export function NumberAt({
  path,
  required,
  percent,
  ...rest
}: BoundProps & { required?: boolean; percent?: boolean }) {
  const { value, set, error } = useBound(path);
  const open = unsettled(value);
  const written = isNumber(value) && percent ? shifted(value, 2) : asText(value ?? "");
  const typed = useTyped(open?.$unsettled === "text" ? open.text : written, (text) => {
    if (!text.trim() && !required) return set(undefined);
    const number = attempt(() => parseNumber(percent ? text.replace(/%\s*$/, "") : text, "")).value;
    if (number === undefined) set(unreadable(text, NUMBER_ADVICE, "number"));
    else if (!percent) set(number);
    else {
      const share = shifted(number, -2);
      set(/^(0|1$)/.test(share) ? parse(share) : unreadable(text, "Write a percentage from 0 to 100."));
    }
  });
  return (
    <Place path={path}>
      <TextField {...rest} {...typed} error={error} inputMode="decimal" />
      <PointWarning text={typed.value} />
    </Place>
  );
}

/** `fallback` is what holds where the content says nothing. A blank one is left out. */
export function SelectAt({
  path,
  options,
  fallback = "",
  ...rest
}: BoundProps & { options: Options; fallback?: string }) {
  const { value, set, error } = useBound(path);
  const chosen = asText(value ?? fallback);
  const offered = options.some(([each]) => each === chosen)
    ? options
    : [[chosen, chosen || "Choose…"] as const, ...options];
  return (
    <Place path={path}>
      <SelectField
        {...rest}
        options={offered}
        value={chosen}
        error={error}
        onChange={(next) => set(next || undefined)}
      />
    </Place>
  );
}

export function CheckAt({
  path,
  fallback = false,
  children,
}: {
  path: Path;
  fallback?: boolean;
  children: ComponentChildren;
}) {
  const { value, set, problems } = useBound(path);
  return (
    <Place path={path}>
      <Choice
        checked={(value ?? fallback) === true}
        onChange={(checked) => set(checked === fallback ? undefined : checked)}
      >
        {children}
      </Choice>
      <Messages of={problems} />
    </Place>
  );
}

export const linesOf = (text: string): string[] =>
  text.split("\n").flatMap((line) => (line.trim() ? [line.trim()] : []));

interface LinesProps extends BoundProps {
  required?: boolean;
  numbers?: boolean;
}

export function LinesAt({ path, required, numbers, hint = "One on each line", ...rest }: LinesProps) {
  const { value, set, error } = useBound(path);
  const open = unsettled(value);
  const written = [value ?? []].flat().map(asText).join("\n");
  const typed = useTyped(open?.$unsettled === "text" ? open.text : written, (text) => {
    const items = attempt(() => linesOf(text).map((line) => (numbers ? parseNumber(line, "") : line))).value;
    if (items) set(items.length || required ? items : undefined);
    else set(unreadable(text, NUMBER_ADVICE, "numbers"));
  });
  return (
    <Place path={path}>
      <TextField {...rest} {...typed} hint={hint} error={error} multiline />
    </Place>
  );
}

interface ChoicesProps extends BoundProps {
  options: Options;
  fallback?: string[];
  /** How a list is stored, where that is not as a list. */
  stored?: (chosen: string[]) => unknown;
}

/** They are kept in the order in which they were ticked. */
export function ChoicesAt({ path, label, hint, options, fallback = [], stored }: ChoicesProps) {
  const { value, set, problems } = useBound(path);
  const chosen = [value ?? fallback].flat().map(asText);
  const strays = chosen.filter((each) => !options.some(([name]) => name === each));
  const choose = (next: string[]) =>
    set(stored ? stored(next) : next.length || fallback.length ? next : undefined);
  return (
    <Place path={path}>
      <Group legend={label} hint={hint}>
        {[...options, ...strays.map((each) => [each, each] as const)].map(([name, text]) => (
          <Choice
            key={name}
            checked={chosen.includes(name)}
            onChange={(checked) =>
              choose(checked ? [...chosen, name] : chosen.filter((each) => each !== name))
            }
          >
            {text}
          </Choice>
        ))}
      </Group>
      <Messages of={problems} />
    </Place>
  );
}

export function RemoveAt({ path, name }: { path: Path; name: string }) {
  const { set } = useEditor();
  return (
    <Button onClick={() => set(path, undefined)} icon="trash" bare>
      {`Remove ${name}`}
    </Button>
  );
}

export const sameOptions = (names: string[]): Options => names.map((name) => [name, name]);
