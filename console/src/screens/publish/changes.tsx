import { useMemo, useState } from "preact/hooks";
import { count } from "../../ui/format";
import { Icon } from "../../ui/icon";
import { useTranslation } from "../rules/conditions";
import type { Content } from "../rules/content";
import { conditionInWords, valueInWords } from "../rules/in-words";
import type { Change } from "./comparing";
import { changesBetween } from "./content-changes";
import "./changes.css";

const MOST_NOTES = 8;

function useWords(source: string | undefined, as: Change["as"]): string | undefined {
  const { condition, value } = useTranslation((as && source) || "").translation ?? {};
  return (as === "value" && value ? valueInWords(value) : condition && conditionInWords(condition)) || source;
}

function Values({ change }: { change: Change }) {
  const inWords = [useWords(change.before, change.as), useWords(change.after, change.as)];
  // Two expressions can differ and read the same.
  const [before, after] = inWords[0] === inWords[1] ? [change.before, change.after] : inWords;
  return (
    <>
      {before !== undefined && <del title={change.before}>{before}</del>}
      {before !== undefined && after !== undefined && (
        <>
          <Icon name="arrow" />
          <span class="unseen"> becomes </span>
        </>
      )}
      {after !== undefined && <ins title={change.after}>{after}</ins>}
    </>
  );
}

function Notes({ notes = [] }: { notes?: string[] }) {
  const [all, setAll] = useState(false);
  return (
    <>
      {(all ? notes : notes.slice(0, MOST_NOTES)).map((note, at) => (
        <p key={at} class="hint">
          {note}
        </p>
      ))}
      {!all && notes.length > MOST_NOTES && (
        <button type="button" class="link" onClick={() => setAll(true)}>
          Show {count(notes.length - MOST_NOTES)} more
        </button>
      )}
    </>
  );
}

interface ChangesProps {
  /** With none, all of `after` is new. */
  before: unknown;
  after: unknown;
  /** So many are shown at first. */
  most?: number;
}

/** What differs between two versions' content, in words and with the weightiest first. */
export function Changes({ before, after, most = 50 }: ChangesProps) {
  const changes = useMemo(() => changesBetween((before ?? {}) as Content, after as Content), [before, after]);
  const [all, setAll] = useState(false);
  if (!changes.length) return <p class="muted">Nothing differs.</p>;
  return (
    <ul class="changes" aria-label="Changes">
      {(all ? changes : changes.slice(0, most)).map((change, at) => (
        <li key={`${at} ${change.text}`}>
          <p class="change">
            <span>{change.text} </span>
            <Values change={before ? change : { ...change, before: undefined }} />
          </p>
          <Notes notes={change.notes} />
        </li>
      ))}
      {!all && changes.length > most && (
        <li>
          <button type="button" class="link" onClick={() => setAll(true)}>
            Show all {count(changes.length)} changes
          </button>
        </li>
      )}
    </ul>
  );
}
