import { api, isRefusal } from "../../api/client";
import { Choice, SelectField, TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";

const MB = 1000 * 1000;
const MOST = 4 * MB;

/** The importer's messages name flags of the command line. Here those are fields of `SheetOptions`. */
export const withoutFlags = (message: string): string =>
  message
    .replace("Name the decimal mark with --decimal or `decimal`.", "Choose how its numbers are written.")
    .replace(/ See --hit or `hit`\./, "")
    .replace(/--outputs( or `outputs`)?/, "“Columns that hold results”")
    .replace(/--matrix( or `matrix`)?/, "“It is a matrix”");

export async function importModel(file: Blob, name: string, options: FormData) {
  if (file.size > MOST)
    throw new Error(`${name} is larger than the limit of ${MOST / MB} MB for an import here.`);
  const isSheet = !/\.(dmn|xml|json|jdm)$/i.test(name);
  const chosen = {
    outputs: textOf(options, "outputs"),
    sheet: textOf(options, "sheet"),
    decimal: (textOf(options, "decimal") || null) as "." | "," | null,
    matrix: options.has("matrix") || null,
  };
  try {
    return await api.post("/v1/apps/import", { name, ...(isSheet && chosen) }, file);
  } catch (error) {
    throw isRefusal(error, 422) ? new Error(withoutFlags(error.message)) : error;
  }
}

export const SheetOptions = () => (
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
    </div>
  </details>
);
