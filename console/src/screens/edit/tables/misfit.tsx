import { useMemo } from "preact/hooks";
import { Button } from "../../../ui/button";
import { Notice } from "../../../ui/states";
import { cellText } from "../../rules/cell-text";
import { useTranslation } from "../../rules/conditions";
import type { DecisionTable } from "../../rules/content";
import type { Scope } from "../builder/offers";
import { typeOfCell } from "../builder/vocabulary";
import { useEditor } from "../state/editor";
import { cellMaker, testedType } from "./cells";

const KINDS = { number: "numbers", text: "texts", date: "dates", boolean: "yes or no" };

interface MisfitProps {
  name: string;
  table: DecisionTable;
  column: number;
  scope: Scope;
}

/** Codes such as 4711 come from a spreadsheet as numbers, and would never match a field of text. */
export function Misfit({ name, table, column, scope }: MisfitProps) {
  const { set } = useEditor();
  const input = table.inputs[column];
  useTranslation(typeof input?.value === "string" ? input.value : "");
  const wanted = testedType(table, column, scope);
  const misfits = (cell: DecisionTable["default"]) => (typeOfCell(cell) ?? wanted) !== wanted;
  const first = useMemo(
    () => wanted && table.rows.find((cells) => misfits(cells[column])),
    [table.rows, wanted],
  );
  const found = first && typeOfCell(first[column]);
  if (!wanted || !found) return null;

  function readAgain() {
    const cell = cellMaker(name, table, scope);
    const rows = table.rows.map((cells) =>
      misfits(cells[column])
        ? cells.with(column, cell(column, cellText(cells[column], "input").replaceAll('"', "")))
        : cells,
    );
    set(["logic", "tables", name, "rows"], rows);
  }

  return (
    <Notice tone="bad">
      The column {input?.name} holds {KINDS[found]} but tests {KINDS[wanted]}, so those rows cannot match.
      <div class="row">
        <Button onClick={readAgain}>Read its cells as {KINDS[wanted]}</Button>
      </div>
    </Notice>
  );
}
