import type { Schema } from "../../api/client";
import { may } from "../../api/session";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { Moment, plural } from "../../ui/format";
import { Facts, Padded, Panel } from "../../ui/layout";
import { Notice } from "../../ui/states";
import type { App } from "../app/app";
import { fetchNow, resume, rotate, suspend, testEndpoint, uninstall } from "./actions";
import type { Install } from "./install";
import { RightsView } from "./rights";

function Status({ app, install }: { app: App; install: Install }) {
  if (install.status === "pending_approval") return <Badge state="pending" label="Waits for approval" />;
  if (install.status === "suspended") {
    return (
      <>
        <Badge state="suspended" tone="unsure" />{" "}
        {install.suspended_reason === "service_key_revoked"
          ? "Its service key was revoked."
          : "An owner suspended it."}
      </>
    );
  }
  if (!app.enabled) return <Badge state="disabled" label="Approved, but disabled" />;
  const deaf = install.subscription?.status === "suspended";
  return deaf ? (
    <Badge state="failed" label="Decides, but its events have stopped" />
  ) : (
    <Badge state="active" />
  );
}

function Events({
  subscription: { status, failures, endpoint },
}: {
  subscription: Schema<"SubscriptionView">;
}) {
  const sending = failures ? (
    <Badge state="failed" label={`Failing: ${plural(failures, "event")} given up in a row`} />
  ) : (
    <Badge state="active" label="Sent" />
  );
  return (
    <>
      {
        {
          active: sending,
          paused: <Badge state="paused" />,
          suspended: <Badge state="failed" label="Stopped" />,
        }[status]
      }{" "}
      <code>{endpoint}</code>
    </>
  );
}

function Actions({ install }: { install: Install }) {
  const { status, subscription } = install;
  return (
    <>
      <Button onClick={() => fetchNow(install)}>Fetch now</Button>
      {subscription && <Button onClick={() => testEndpoint(install)}>Test the endpoint</Button>}
      {status === "active" && <Button onClick={() => rotate(install)}>Rotate secrets</Button>}
      {status === "active" && <Button onClick={() => suspend(install)}>Suspend</Button>}
      {status === "suspended" && <Button onClick={() => resume(install)}>Resume</Button>}
      <Button onClick={() => uninstall(install)}>Uninstall</Button>
    </>
  );
}

export function Standing({ app, install }: { app: App; install: Install }) {
  const { subscription, fetch_error, approved_by } = install;
  const publisher = app.identity?.publisher;
  return (
    <Panel title="Install" actions={may("owner") && <Actions install={install} />}>
      <Padded>
        <Facts
          pairs={[
            ["Status", <Status key="status" app={app} install={install} />],
            typeof publisher === "string" && ["Publisher", `${publisher}, by its own account`],
            ["Manifest", <code key="manifest">{app.manifest_url}</code>],
            ["Fetched", <Moment key="fetched" at={install.fetched_at} />],
            approved_by && [
              "Approved",
              [approved_by, ", ", <Moment key="approved" at={install.approved_at} />],
            ],
            subscription && ["Events", <Events key="events" subscription={subscription} />],
          ]}
        />
        {subscription?.status === "suspended" && (
          <Notice tone="bad">
            <p>
              {plural(subscription.failures, "event")} in a row could not be delivered, so the publisher gets
              no more. A test of the endpoint that succeeds starts them again.
              {may("owner") && (
                <>
                  {" "}
                  Then <a href="#/settings/delivery">send again what was given up</a>.
                </>
              )}
            </p>
          </Notice>
        )}
        {fetch_error && (
          <Notice tone="unsure">
            The last fetch failed, so the version before it serves on. {fetch_error.message}
          </Notice>
        )}
      </Padded>
      {approved_by && (
        <Padded>
          <p class="eyebrow">Approved rights</p>
          <RightsView rights={install.approved} none="It needs none." />
        </Padded>
      )}
    </Panel>
  );
}
