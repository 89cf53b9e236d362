import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { count, plural } from "../../ui/format";
import { Notice, Problem } from "../../ui/states";
import { useEditor } from "./state/editor";
import { placeOf } from "./state/problems";

const MOST_LISTED = 20;

function Findings() {
  const { checks, content, reveal } = useEditor();
  const { problems, warnings } = checks;
  const errors = problems.filter(({ isWarning }) => !isWarning).length;
  const notes = errors ? [] : warnings;
  if (!problems.length && !notes.length) return null;
  return (
    <div class="findings" tabIndex={0} role="region" aria-label="Problems">
      <Notice tone={errors ? "bad" : "unsure"}>
        {errors > 0 && <strong>{plural(errors, "thing")} to finish before you can save</strong>}
        <ul>
          {problems.slice(0, MOST_LISTED).map((problem, at) => (
            <li key={at}>
              <button type="button" class="link" onClick={() => reveal(problem)}>
                {placeOf(problem.path, content).place}
              </button>{" "}
              {problem.message}
            </li>
          ))}
          {problems.length > MOST_LISTED && <li>And {count(problems.length - MOST_LISTED)} more.</li>}
          {notes.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </Notice>
    </div>
  );
}

export function SaveBar({ save }: { save: () => Promise<void> }) {
  const { isUnsaved, isOutdated, canUndo, undo, discard, settling, checks } = useEditor();
  const failed = [settling, checks.validation].find(({ error }) => error);
  const askToDiscard = () =>
    ask({
      title: "Discard your changes?",
      body: <p>The editor goes back to what was last saved.</p>,
      verb: "Discard",
      kind: "danger",
      act: discard,
    });
  return (
    <div class="save-bar">
      {isOutdated && (
        <Notice tone="unsure">
          Someone has saved this app since you began. Discard your changes to see theirs.
        </Notice>
      )}
      <Problem error={failed?.error}>
        Your changes are kept, but could not be checked.{" "}
        <button type="button" class="link" onClick={failed?.reload}>
          Try again
        </button>
      </Problem>
      <Findings />
      <div class="spread">
        <span class="muted" role="status">
          {isUnsaved ? "Unsaved changes" : "No unsaved changes"}
        </span>
        <div class="row">
          <Button onClick={undo} disabled={!canUndo} kind="quiet">
            Undo
          </Button>
          <Button onClick={askToDiscard} disabled={!isUnsaved}>
            Discard
          </Button>
          <Button onClick={save} kind="primary">
            Save draft
          </Button>
        </div>
      </div>
    </div>
  );
}
