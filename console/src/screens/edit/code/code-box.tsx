import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { mountEditor } from "../../../ui/code";
import { isWithin, type Path, pathText } from "../state/draft";
import { useEditor, type Wanted } from "../state/editor";
import type { Problem } from "../state/problems";

const fromOutside = Annotation.define<boolean>();

const LOOK = [
  EditorView.theme({
    "&": { maxHeight: "60vh" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "inherit", lineHeight: "20px" },
    ".cm-content": { padding: "6px 4px", caretColor: "var(--text)" },
    ".cm-placeholder": { color: "var(--muted)" },
    ".cm-gutters": { border: "0", background: "none", color: "var(--muted)" },
    ".cm-tooltip": { border: "1px solid var(--edge)", background: "var(--surface)", color: "var(--text)" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-fill)", color: "#fff" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.string, color: "var(--good)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--accent)" },
      { tag: tags.comment, color: "var(--muted)" },
    ]),
  ),
];

interface CodeBoxProps {
  path: Path;
  label: string;
  text: string;
  onInput: (text: string) => void;
  /** Read once, when the box is made. */
  extensions: () => Extension;
  problems: Problem[];
  spanOf: (place: Wanted) => [from: number, to: number];
}

export function CodeBox(props: CodeBoxProps) {
  const { path, label, text, problems, spanOf } = props;
  const { wanted } = useEditor();
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    if (!host.current) return;
    const typing = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) {
        latest.current.onInput(state.doc.toString());
      }
    });
    const extensions = [
      props.extensions(),
      LOOK,
      typing,
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
    view.current = mountEditor(host.current, { doc: text, extensions });
    return () => view.current?.destroy();
  }, [label]);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (!doc || doc.toString() === text) return;
    const annotations = [fromOutside.of(true), Transaction.addToHistory.of(false)];
    view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations });
  }, [text]);

  const inside = (place: Wanted) =>
    spanOf(place).map((offset) => Math.min(offset, view.current?.state.doc.length ?? 0));

  useEffect(() => {
    const marks = problems.map((problem): Diagnostic => {
      const [from = 0, to = 0] = inside(problem);
      return { from, to, severity: problem.isWarning ? "warning" : "error", message: problem.message };
    });
    view.current?.dispatch(setDiagnostics(view.current.state, text ? marks : []));
  }, [JSON.stringify(problems), text]);

  useEffect(() => {
    if (!wanted || wanted.isReached || !text || !isWithin(wanted.path, pathText(path))) return;
    wanted.isReached = true;
    const [anchor = 0, head] = inside(wanted);
    host.current?.closest("details")?.setAttribute("open", "");
    view.current?.focus();
    view.current?.dispatch({ selection: { anchor, head }, scrollIntoView: true });
  }, [wanted]);

  return (
    <div
      ref={host}
      class={text && problems.some((each) => !each.isWarning) ? "code-box invalid" : "code-box"}
    />
  );
}
