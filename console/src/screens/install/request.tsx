import { may } from "../../api/session";
import { Button } from "../../ui/button";
import { openDialog } from "../../ui/dialogs";
import { Padded, Panel } from "../../ui/layout";
import type { App } from "../app/app";
import { ImpactSummary } from "../diff/impact-summary";
import { Changes } from "../publish/changes";
import { ContentView } from "../rules/content-view";
import { Approval } from "./approval";
import type { Install } from "./install";
import { hasRights, RightsView } from "./rights";

function obstacleTo({ unbound, misfits }: Install["asked"]): string | undefined {
  if (unbound.length) return `Bind ${unbound.join(", ")} first.`;
  if (misfits.some((each) => each.fails_runs)) return "Bind a table that fits first.";
}

export function Request({ app, install }: { app: App; install: Install }) {
  const { asked, content, activeContent, active_version } = install;
  const isNewVersion = asked.version !== active_version;
  const obstacle = obstacleTo(asked);
  const approve = () => openDialog((close) => <Approval app={app} install={install} onClose={close} />);
  return (
    <>
      <Panel
        title={
          isNewVersion || !install.approved_by
            ? `Version ${asked.version} waits for approval`
            : "The bindings wait for approval"
        }
        about={obstacle ?? "Nothing here is in force until an owner approves it."}
        actions={
          may("owner") && (
            <Button kind="primary" disabled={Boolean(obstacle)} onClick={approve}>
              Approve
            </Button>
          )
        }
      >
        {isNewVersion && activeContent && (
          <Padded>
            <p class="eyebrow">Its rules change</p>
            <Changes before={activeContent} after={content} />
          </Padded>
        )}
        <Padded>
          <p class="eyebrow">New rights</p>
          <RightsView rights={asked.added} none="It asks for no right that it does not have." />
        </Padded>
        {hasRights(asked.removed) && (
          <Padded>
            <p class="eyebrow">Rights that it gives up</p>
            <RightsView rights={asked.removed} none="" />
          </Padded>
        )}
      </Panel>
      {isNewVersion && active_version && may("operate") && app.mode !== "external" && (
        <ImpactSummary app={app} baseline={active_version} candidate={asked.version} />
      )}
      {!install.approved_by && <ContentView content={content} />}
    </>
  );
}
