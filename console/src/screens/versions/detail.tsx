import { Drawer } from "../../ui/dialogs";
import { Hash, Moment } from "../../ui/format";
import { Facts, Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Notice } from "../../ui/states";
import type { App } from "../app/app";
import { ContentView } from "../rules/content-view";
import { loadVersion, nameOf } from "./version";

/** All of one version: who put it in force, past what, and its whole content. */
export function VersionDetail({ app, number, onClose }: { app: App; number: number; onClose: () => void }) {
  const load = useLoad((signal) => loadVersion(app, number, signal), [number]);
  const title = load.data ? nameOf(load.data) : `Version ${number}`;
  return (
    <Drawer title={title} onClose={onClose} wide>
      <Loaded of={load}>
        {(version) => (
          <>
            {version.override_reason && (
              <Notice tone="unsure">
                <p>
                  <strong>Published in spite of the gate:</strong> {version.override_reason}
                </p>
                {version.overridden_findings.map(({ message }, at) => (
                  <p key={at}>The gate found: {String(message)}</p>
                ))}
              </Notice>
            )}
            <Panel>
              <Padded>
                <Facts
                  pairs={[
                    ["Created", <Moment key="created" at={version.created_at} />],
                    version.published_at && [
                      "Published",
                      <Signed key="published" at={version.published_at} by={version.published_by} />,
                    ],
                    ...version.rollbacks.map(
                      (each) => ["Made active again", <Signed key={each.at} {...each} />] as const,
                    ),
                    ["Content hash", <Hash key="hash" text={version.content_hash} />],
                  ]}
                />
              </Padded>
            </Panel>
            <ContentView content={version.content} />
          </>
        )}
      </Loaded>
    </Drawer>
  );
}

const Signed = ({ at, by }: { at: string; by: string | null }) => (
  <>
    <Moment at={at} /> by {by}
  </>
);
