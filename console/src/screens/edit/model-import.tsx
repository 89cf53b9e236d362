import type { ComponentChildren } from "preact";
import { api } from "../../api/client";
import { Choice, SelectField, TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";

const MB = 1000 * 1000;
const MOST = 4 * MB;

export const isSheet = (name: string): boolean => !/\.(dmn|xml|json|jdm)$/i.test(name);

export async function importModel(file: Blob, name: string, options: FormData) {
  if (file.size > MOST)
    throw new Error(`${name} is larger than the limit of ${MOST / MB} MB for an import here.`);
  const chosen = {
    outputs: textOf(options, "outputs"),
    sheet: textOf(options, "sheet"),
    decimal: (textOf(options, "decimal") || null) as "." | "," | null,
    matrix: options.has("matrix") || null,
  };
  return api.post("/v1/apps/import", { name, ...(isSheet(name) && chosen) }, file);
}

export const SheetOptions = ({ children }: { children?: ComponentChildren }) => (
  <details>
    <summary>If the spreadsheet leaves something open</summary>
    <div class="stack">
      <div class="fields">
        <TextField
          label="Columns that hold results"
          name="outputs"
          placeholder="The last"
          hint="Their headings, with commas between"
        />
        <SelectField
          label="Its numbers are written"
          name="decimal"
          options={[
            ["", "As it shows"],
            [".", "Like 1,200.50"],
            [",", "Like 1.200,50"],
          ]}
        />
        <TextField label="Sheet" name="sheet" placeholder="All" />
      </div>
      <Choice name="matrix">It is a matrix, with tests down its side and across its top</Choice>
      {children}
    </div>
  </details>
);
