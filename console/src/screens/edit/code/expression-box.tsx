import { autocompletion } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { placeholder } from "@codemirror/view";
import { useRef } from "preact/hooks";
import type { Path } from "../state/draft";
import { useEditor, type Wanted } from "../state/editor";
import type { Problem } from "../state/problems";
import { CodeBox } from "./code-box";
import { completions } from "./completion";

const LANGUAGE = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^('(\\.|[^\\'])*'?|"(\\.|[^\\"])*"?)/)) return "string";
    if (stream.match(/^(\d[\w.]*|(true|false|null)\b)/)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
});

/** The word at a line and column. The server counts columns in code points, and a text box in UTF-16 units. */
function wordAt(source: string, { line, column }: Wanted): [number, number] {
  if (!line || !column) return [0, source.length];
  const lines = source.split("\n");
  const before = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("");
  const from = [...lines.slice(0, line - 1), before].join("\n").length;
  return [from, from + (/^([\w.]+|'[^']*'|.)/u.exec(source.slice(from))?.[0].length ?? 0)];
}

interface ExpressionBoxProps {
  path: Path;
  label: string;
  source: string;
  problems: Problem[];
  onInput: (text: string) => void;
}

export function ExpressionBox({ source, ...rest }: ExpressionBoxProps) {
  const vocabulary = useRef(useEditor().vocabulary);
  vocabulary.current = useEditor().vocabulary;
  const extensions = () => [
    LANGUAGE,
    placeholder("Or type an expression"),
    autocompletion({ icons: false, override: [(context) => completions(context, vocabulary.current)] }),
  ];
  return (
    <CodeBox {...rest} text={source} extensions={extensions} spanOf={(place) => wordAt(source, place)} />
  );
}
