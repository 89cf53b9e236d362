// Reference tables and data products are the same to this screen, but for their routes and their words.

import { api, type Schema } from "../../api/client";

export type Dataset = Schema<"DatasetView">;

interface Saving {
  dry_run?: boolean;
  encoding?: string;
}

type Rows = Schema<"Rows"> & { upload_id: string };

/** One upload makes one version, however often its request is sent. */
const once = ({ dry_run }: Saving, { upload_id }: Rows) =>
  dry_run ? {} : { headers: { "idempotency-key": upload_id } };

export const KINDS = {
  tables: {
    tab: "tables",
    kind: "reference_table",
    noun: "table",
    title: "Reference tables",
    about: "Price lists, limits and other tables that rules look things up in.",
    route: "/v1/reference-data",
    rowsRoute: "/v1/reference-data/{source_id}/rows",
    addVersion: (source_id: string, saving: Saving, rows: Rows) =>
      api.put("/v1/reference-data/{source_id}", { source_id, ...saving }, rows, once(saving, rows)),
  },
  products: {
    tab: "products",
    kind: "data_product",
    noun: "data product",
    title: "Data products",
    about: "Rows to decide on. Each new version can start a run of the apps that read it.",
    route: "/v1/data-products",
    rowsRoute: "/v1/data-products/{source_id}/results",
    addVersion: (source_id: string, saving: Saving, rows: Rows) =>
      api.post("/v1/data-products/{source_id}/versions", { source_id, ...saving }, rows, once(saving, rows)),
  },
} as const;

export type Kind = (typeof KINDS)[keyof typeof KINDS];
