// The whole content as JSON text.

import { isObject, parse, pretty } from "../../../api/json.js";
import { h } from "../../../ui/dom.js";

const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\],:]|[^\s{}[\],:"]+/g;

/** Where each value of valid JSON starts, by its path as the API writes it, and any key that is given twice. */
function outline(text) {
  const [spans, repeated] = [new Map(), []];
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => token !== "," && token !== ":");
  let next = 0;
  (function walk(path) {
    const { 0: token, index } = tokens[next++];
    spans.set(path, [index, index + token.length]);
    if (token !== "{" && token !== "[") return;
    const seen = new Set();
    for (let item = 0; !["}", "]"].includes(tokens[next][0]); item++) {
      const child = token === "[" ? `${path}[${item}]` : (path && `${path}.`) + JSON.parse(tokens[next++][0]);
      if (seen.has(child)) repeated.push(child);
      seen.add(child);
      walk(child);
    }
    next++;
  })("");
  return { spans, repeated };
}

function read(text) {
  try {
    const content = parse(text);
    if (!isObject(content)) return { errors: [{ path: "content", message: "should be an object." }] };
    return { content, errors: outline(text).repeated.map((path) => ({ path, message: "is given twice." })) };
  } catch (error) {
    const offset = Number(/position (\d+)/.exec(error.message)?.[1] ?? 0);
    return { errors: [{ path: "content", message: error.message, span: [offset, offset + 1] }] };
  }
}

function spanOf(text, path) {
  const { spans } = outline(text);
  return spans.get(
    [...spans.keys()].filter((known) => path.startsWith(known)).sort((a, b) => b.length - a.length)[0],
  );
}

export function sourceEditor(edit, changed) {
  let unreadable = [];
  const oninput = () => {
    const { content, errors } = read(element.value);
    unreadable = errors;
    if (!errors.length) edit.content = content;
    changed();
  };
  const element = h("textarea.code.source", {
    "aria-label": "Content as JSON",
    spellcheck: "false",
    wrap: "off",
    value: pretty(edit.content),
    oninput,
  });

  function reveal(error) {
    const [start, end] = error.span ?? spanOf(element.value, error.path);
    element.focus();
    element.setSelectionRange(start, end);
    const line = element.value.slice(0, start).split("\n").length;
    element.scrollTop = line * parseFloat(getComputedStyle(element).lineHeight) - element.clientHeight / 2;
  }
  const mark = (errors) => (element.ariaInvalid = String(errors.length > 0));
  return { element, unreadable: () => unreadable, mark, reveal };
}
