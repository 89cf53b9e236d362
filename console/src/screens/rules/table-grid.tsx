// biome-ignore-all lint/a11y: the grid holds the focus and takes the keys for its cells, with aria-activedescendant

import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Json } from "../../api/json";
import { TextField } from "../../ui/fields";
import { count, plural } from "../../ui/format";
import { useVirtual } from "../../ui/virtual";
import { cellText } from "./cell-text";
import { clipboardText, parseClipboard } from "./clipboard";
import { type DecisionTable, outputsOf } from "./content";
import { type Spot, spotAfter, useSelection } from "./grid-selection";

const ROW_HEIGHT = 34;

/** Rows are positions in the table here. */
export interface GridEditing {
  /** Puts `texts` into these rows from `column` on. Texts beyond the rows become new rows. */
  write: (rows: number[], column: number, texts: string[][], pasted: boolean) => void;
  restore: (row: number, column: number, cell: Json) => void;
  /** What is typed in a cell that is not yet read. */
  typed: (cell: Json | undefined) => string | undefined;
  problem: (row: number, column: number) => string | undefined;
  note: (row: number) => ComponentChildren;
  tools: (selected: number[]) => ComponentChildren;
}

interface TableGridProps {
  name: string;
  table: DecisionTable;
  editing?: GridEditing;
  /** A cell to go to, each time that this is another object. */
  wanted?: Spot;
}

export function TableGrid({ name, table, editing, wanted }: TableGridProps) {
  const id = useId();
  const headings = [...table.inputs.map((input) => input.name), ...outputsOf(table)];
  const textAt = (row: number, column: number) => {
    const cell = table.rows[row]?.[column];
    return editing?.typed(cell) ?? cellText(cell, column < table.inputs.length ? "input" : "output");
  };
  const [filter, setFilter] = useState("");
  const shown = useShownRows(table, filter, (row) => headings.map((_, column) => textAt(row, column)));
  const selection = useSelection(shown.length, headings.length);
  const { active } = selection;
  const activeRow = shown[active.row];
  const selectedRows = () => shown.slice(selection.top, selection.bottom + 1);
  const list = useVirtual({ count: shown.length, rowHeight: ROW_HEIGHT, overscan: 6 });
  const [isTyping, setTyping] = useState(false);
  const [typed, setTyped] = useState("");
  const before = useRef<Json>(null);

  function go(spot: Spot, extend = false) {
    selection.select(spot, extend);
    setTyping(false);
    const grid = list.scroller.current;
    if (!grid) return;
    // The headings cover the first row of what is in sight.
    const top = Math.max(0, Math.min(spot.row, shown.length - 1)) * ROW_HEIGHT;
    grid.scrollTop = Math.max(Math.min(grid.scrollTop, top), top + 2 * ROW_HEIGHT - grid.clientHeight);
    const heading = grid.querySelectorAll<HTMLElement>("[role=columnheader]")[spot.column + 1];
    if (heading) {
      const { offsetLeft, offsetWidth } = heading;
      grid.scrollLeft = Math.max(
        Math.min(grid.scrollLeft, offsetLeft),
        offsetLeft + offsetWidth - grid.clientWidth,
      );
    }
    grid.focus();
  }

  function type(text: string) {
    setTyped(text);
    if (activeRow !== undefined) editing?.write([activeRow], active.column, [[text]], false);
  }

  function startTyping(text?: string) {
    if (!editing || activeRow === undefined) return;
    go(active);
    before.current = table.rows[activeRow]?.[active.column] ?? null;
    setTyping(true);
    if (text === undefined) setTyped(textAt(activeRow, active.column));
    else type(text);
  }

  const selectedTexts = (text: (row: number, column: number) => string) =>
    selectedRows().map((row) =>
      headings.map((_, column) => text(row, column)).slice(selection.left, selection.right + 1),
    );

  function onKey(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    const [next, isCommand] = [spotAfter(event, active), event.ctrlKey || event.metaKey];
    if (isTyping) {
      if (key === "Escape") editing?.restore(activeRow ?? 0, active.column, before.current);
      if (key === "Escape") go(active);
      else if (key === "Enter") go({ ...active, row: active.row + 1 });
      else if (key === "Tab") go({ ...active, column: active.column + (shiftKey ? -1 : 1) });
      else if (next && (key === "ArrowUp" || key === "ArrowDown")) go(next);
      else return;
    } else if (next) go(next, shiftKey);
    else if (isCommand && key === "a") selection.selectAll();
    else if (key === "Enter" || key === "F2") startTyping();
    else if (key === "Delete" || key === "Backspace") {
      editing?.write(
        selectedRows(),
        selection.left,
        selectedTexts(() => ""),
        false,
      );
    } else if (editing && key.length === 1 && !isCommand) startTyping(key);
    else return;
    event.preventDefault();
  }

  // A browser sends these to the page, not to the focused element, unless that one is a text box.
  useLayoutEffect(() => {
    const onClipboard = (event: ClipboardEvent) => {
      if (document.activeElement !== list.scroller.current || !event.clipboardData) return;
      event.preventDefault();
      if (event.type === "copy")
        event.clipboardData.setData("text/plain", clipboardText(selectedTexts(textAt)));
      else if (event.clipboardData.getData("text/plain")) {
        const texts = parseClipboard(event.clipboardData.getData("text/plain"));
        editing?.write(shown.slice(selection.top, selection.top + texts.length), selection.left, texts, true);
      }
    };
    const stop = new AbortController();
    document.addEventListener("copy", onClipboard, { signal: stop.signal });
    document.addEventListener("paste", onClipboard, { signal: stop.signal });
    return () => stop.abort();
  });

  useEffect(() => {
    if (wanted && filter) setFilter("");
  }, [wanted]);
  const reached = useRef<Spot | undefined>(undefined);
  useEffect(() => {
    if (!wanted || filter || reached.current === wanted) return;
    reached.current = wanted;
    go(wanted);
  }, [wanted, filter]);

  const cellId = (spot: Spot) => `${id}-${spot.row}-${spot.column}`;
  const drawCell = (spot: Spot, row: number) => {
    const isActive = spot.row === active.row && spot.column === active.column;
    const [text, problem] = [textAt(row, spot.column), editing?.problem(row, spot.column)];
    return (
      <div
        key={spot.column}
        id={cellId(spot)}
        role="gridcell"
        class={[isActive && "active", spot.column >= table.inputs.length && "result"]
          .filter(Boolean)
          .join(" ")}
        aria-selected={selection.holds(spot)}
        aria-invalid={problem && !(isActive && isTyping) ? true : undefined}
        title={problem ?? text}
        onClick={(event) => {
          if (!isActive || event.shiftKey) go(spot, event.shiftKey);
          else if (!isTyping && event.detail > 1) startTyping();
        }}
      >
        {isActive && isTyping ? (
          <CellInput label={`${headings[spot.column]}, row ${row + 1}`} text={typed} onInput={type} />
        ) : (
          text
        )}
      </div>
    );
  };

  const activeProblem =
    activeRow === undefined || isTyping ? undefined : editing?.problem(activeRow, active.column);
  return (
    <div class="table-grid">
      <div class="spread">
        <div class="row">
          <TextField
            label={`Find rows of ${name}`}
            hideLabel
            placeholder="Find rows"
            type="search"
            value={filter}
            onInput={setFilter}
          />
          <span class="muted" role="status">
            {filter && `${count(shown.length)} of `}
            {plural(table.rows.length, "row")}
          </span>
        </div>
        {editing && <div class="row">{editing.tools(selectedRows())}</div>}
      </div>
      <div
        ref={list.scroller}
        role="grid"
        tabIndex={0}
        aria-label={name}
        aria-rowcount={shown.length + 1}
        aria-multiselectable
        aria-readonly={!editing}
        aria-activedescendant={
          list.rows.some(({ index }) => index === active.row) ? cellId(active) : undefined
        }
        style={{ "--columns": headings.length, "--notes": editing ? "190px" : "0px" }}
        onKeyDown={onKey}
      >
        <GridRow index={1}>
          {["Row", ...headings, ...(editing ? ["Notes"] : [])].map((heading, at) => (
            <div key={at} role="columnheader" title={heading}>
              {at > 0 && at <= headings.length && <small>{at > table.inputs.length ? "then " : "if "}</small>}
              {heading}
            </div>
          ))}
        </GridRow>
        <div role="rowgroup" style={{ paddingTop: `${list.before}px`, paddingBottom: `${list.after}px` }}>
          {list.rows.map(({ index }) => {
            const row = shown[index] ?? 0;
            return (
              <GridRow key={index} index={index + 2}>
                <div role="rowheader">{row + 1}</div>
                {headings.map((_, column) => drawCell({ row: index, column }, row))}
                {editing && (
                  <div role="gridcell" class="note">
                    {editing.note(row)}
                  </div>
                )}
              </GridRow>
            );
          })}
        </div>
      </div>
      {activeProblem && <p class="field-error">{activeProblem}</p>}
    </div>
  );
}

const GridRow = ({ index, children }: { index: number; children: ComponentChildren }) => (
  <div role="row" aria-rowindex={index}>
    {children}
  </div>
);

function CellInput({
  label,
  text,
  onInput,
}: {
  label: string;
  text: string;
  onInput: (text: string) => void;
}) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus({ preventScroll: true }), []);
  return (
    <input
      ref={input}
      aria-label={label}
      value={text}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

/** A row that is being edited stays, although it may no longer match. */
function useShownRows(table: DecisionTable, filter: string, textsOf: (row: number) => string[]): number[] {
  const searchable = useMemo(() => new WeakMap<Json[], string>(), []);
  return useMemo(() => {
    const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (cells: Json[], row: number) => {
      const text = searchable.get(cells) ?? textsOf(row).join("\t").toLowerCase();
      searchable.set(cells, text);
      return words.every((word) => text.includes(word));
    };
    return table.rows.flatMap((cells, row) => (!words.length || matches(cells, row) ? [row] : []));
  }, [filter, table.rows.length]);
}
