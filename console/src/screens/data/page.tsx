import "./data.css";
import { may } from "../../api/session";
import { PageHead, Tabs } from "../../ui/layout";
import { Connections } from "./connections";
import { DatasetList } from "./dataset-list";
import { DatasetPage } from "./dataset-page";
import { KINDS } from "./kinds";

export function DataPage({ tab, id }: { tab?: string; id?: string }) {
  if (id && (tab === "tables" || tab === "products"))
    return <DatasetPage key={id} kind={KINDS[tab]} id={id} />;
  return (
    <>
      <PageHead title="Data" about="What apps read besides their input. A run keeps the rows that it got." />
      <Tabs
        base="#/data"
        current={tab}
        tabs={{
          tables: { label: "Tables", view: () => <DatasetList kind={KINDS.tables} /> },
          products: { label: "Data products", view: () => <DatasetList kind={KINDS.products} /> },
          connections: may("owner") && { label: "Connections", view: () => <Connections /> },
        }}
      />
    </>
  );
}
