import type { FunctionComponent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { may } from "../../api/session";
import { Badge, Tag } from "../../ui/badges";
import { PageHead, Tabs } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { AcceptanceTab } from "../acceptance/tab";
import { AppSettingsTab } from "../app-settings/tab";
import { DiffTab } from "../diff/tab";
import { EditTab } from "../edit/tab";
import { InstallTab } from "../install/tab";
import { PublishButton } from "../publish/button";
import { PublishTab } from "../publish/tab";
import { RulesTab } from "../rules/tab";
import { RunsTab } from "../runs/tab";
import { SuggestionsTab } from "../suggestions/tab";
import { SweepTab } from "../sweep/tab";
import { VersionsTab } from "../versions/tab";
import { type App, loadApp } from "./app";
import { AppState } from "./app-state";
import { KillSwitch } from "./kill-switch";

const Head = ({ app }: { app: App }) => (
  <PageHead
    back={{ href: "#/apps", label: "Apps" }}
    title={app.display_name}
    about={app.description}
    beside={
      <>
        <AppState app={app} />
        {app.active && <Tag>{app.active.label}</Tag>}
        {app.draft && <Badge state="draft" label={app.draft.label} />}
      </>
    }
    actions={
      <>
        <KillSwitch app={app} />
        <PublishButton app={app} />
      </>
    }
  />
);

function tabsOf(app: App, current?: string) {
  const tab = (label: string, View: FunctionComponent<{ app: App }>) => ({
    label,
    view: () => <View app={app} />,
  });
  const replayable = may("operate") && app.mode !== "external";
  return {
    install: app.source === "hosted" && tab("Install", InstallTab),
    rules: tab("Rules", RulesTab),
    edit: app.editable && tab("Edit", EditTab),
    runs: tab("Runs", RunsTab),
    acceptance: tab("Acceptance", AcceptanceTab),
    diff: replayable && tab("Impact", DiffTab),
    sweep: replayable && tab("Sweep", SweepTab),
    suggestions: tab("Suggestions", SuggestionsTab),
    versions: tab("Versions", VersionsTab),
    publish: app.editable && current === "publish" && tab("Publish", PublishTab),
    settings: may("configure") && tab("Settings", AppSettingsTab),
  };
}

export function AppPage({ id, tab }: { id: string; tab?: string }) {
  const load = useLoad((signal) => loadApp(id, signal), [id]);
  // Someone else may have changed the app while the last tab was open.
  const lastTab = useRef(tab);
  useEffect(() => {
    if (lastTab.current !== tab) load.reload();
    lastTab.current = tab;
  }, [tab]);
  return (
    <Loaded of={load}>
      {(app) => (
        <>
          <Head app={app} />
          <Tabs base={app.href} current={tab} tabs={tabsOf(app, tab)} />
        </>
      )}
    </Loaded>
  );
}
