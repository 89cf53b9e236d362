import { setQuery, useQuery } from "../../address";
import { may } from "../../api/session";
import { Button } from "../../ui/button";
import { Icon } from "../../ui/icon";
import { PageHead, Panel } from "../../ui/layout";
import { Loaded } from "../../ui/load";
import { Empty } from "../../ui/states";
import type { Entry } from "../app/app";
import { addHostedApp } from "./add-hosted";
import { Tile } from "./tile";
import { useApps } from "./use-apps";

const SEARCHED_FROM = 7;

const NewApp = () => (
  <a class="button primary" href="#/new">
    <Icon name="plus" />
    New app
  </a>
);

function Tiles({ apps, search }: { apps: Entry[]; search: string }) {
  const found = apps
    .filter((app) => `${app.display_name} ${app.slug}`.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => Number(b.nav_pinned) - Number(a.nav_pinned));
  if (!apps.length) {
    return (
      <Panel>
        <Empty title="No apps yet">
          {may("configure")
            ? "Choose New app, and start from a spreadsheet of your own or from a template."
            : "An owner can create the first one."}
        </Empty>
      </Panel>
    );
  }
  if (!found.length) return <Empty title="No app matches">Try another word.</Empty>;
  return (
    <ul class="tiles">
      {found.map((app) => (
        <Tile key={app.id} app={app} />
      ))}
    </ul>
  );
}

export function CatalogPage() {
  const apps = useApps();
  const search = useQuery().q ?? "";
  return (
    <>
      <PageHead
        title="Apps"
        about="Each app makes one kind of decision, under versioned rules."
        actions={
          <>
            {(search || (apps.data?.length ?? 0) >= SEARCHED_FROM) && (
              <input
                type="search"
                aria-label="Find an app"
                placeholder="Find an app"
                value={search}
                onInput={(event) => setQuery({ q: event.currentTarget.value }, { replace: true })}
              />
            )}
            {may("configure") && <Button onClick={addHostedApp}>Add from URL</Button>}
            {may("configure") && <NewApp />}
          </>
        }
      />
      <Loaded of={apps}>{(all) => <Tiles apps={all} search={search} />}</Loaded>
    </>
  );
}
