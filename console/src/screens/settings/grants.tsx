import { setQuery, useQuery } from "../../address";
import { SelectField } from "../../ui/fields";
import { Panel } from "../../ui/layout";
import { Loaded } from "../../ui/load";
import { Empty } from "../../ui/states";
import { useApps } from "../catalog/use-apps";
import { KeyGrants } from "./key-grants";
import { SourceGrants } from "./source-grants";

export function GrantsTab() {
  const load = useApps();
  const asked = useQuery().app;
  return (
    <Loaded of={load}>
      {(apps) => {
        const app = apps.find((each) => each.id === asked) ?? apps[0];
        return app ? (
          <>
            <div class="filters">
              <SelectField
                label="App"
                options={apps.map((each) => [each.id, each.display_name])}
                value={app.id}
                onChange={(id) => setQuery({ app: id })}
              />
            </div>
            <div key={app.id} class="stack">
              <KeyGrants app={app} />
              <SourceGrants app={app} />
            </div>
          </>
        ) : (
          <Panel>
            <Empty title="No apps yet">Grants belong to an app. Create one first.</Empty>
          </Panel>
        );
      }}
    </Loaded>
  );
}
