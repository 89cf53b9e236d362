// What an owner can do to an install.

import { refresh } from "../../address";
import { api } from "../../api/client";
import { ask } from "../../ui/dialogs";
import { Choice } from "../../ui/fields";
import { toast } from "../../ui/toast";
import { type Install, showOutcome } from "./install";

export async function fetchNow({ app_id }: Install): Promise<void> {
  const { changed, version } = await api.post("/v1/apps/{app_id}/refresh", { app_id }).finally(refresh);
  toast(changed ? `Fetched as version ${version}.` : "The manifest has not changed.");
}

export const suspend = ({ app_id, service_key_id }: Install) =>
  ask({
    title: "Suspend this install?",
    body: (
      <>
        <p>
          It takes no runs and gets no events, and its acts wait, until you resume it. Its publisher can still
          read its runs and reviews with the service key.
        </p>
        {service_key_id && (
          <Choice name="revoke">Revoke the service key too. Resuming makes a new one.</Choice>
        )}
      </>
    ),
    verb: "Suspend",
    kind: "danger",
    act: async (values) => {
      // Revoking the key suspends the install in the same step.
      if (service_key_id && values.has("revoke"))
        await api.delete("/v1/account/keys/{key_id}", { key_id: service_key_id });
      else await api.post("/v1/apps/{app_id}/install/suspend", { app_id });
      refresh();
    },
  });

export const resume = ({ app_id }: Install) =>
  api.post("/v1/apps/{app_id}/install/resume", { app_id }).then(showOutcome);

export const rotate = ({ app_id }: Install) =>
  ask({
    title: "Rotate the secrets?",
    body: (
      <>
        <p>Events are signed with a new secret from now on. Pass it to the publisher at once.</p>
        <Choice name="service_key" defaultChecked>
          Replace the service key too. The old one stops working.
        </Choice>
      </>
    ),
    verb: "Rotate",
    kind: "danger",
    act: (values) =>
      api
        .post(
          "/v1/apps/{app_id}/install/rotate-secret",
          { app_id },
          { service_key: values.has("service_key") },
        )
        .then(showOutcome),
  });

export const uninstall = ({ app_id }: Install) =>
  ask({
    title: "Uninstall this app?",
    body: (
      <p>
        It is disabled, and loses its service key, its events and the data that is bound to it. Its runs and
        records stay. A new install needs a new approval.
      </p>
    ),
    verb: "Uninstall",
    kind: "danger",
    act: () => api.delete("/v1/apps/{app_id}/install", { app_id }).then(refresh),
  });

export async function testEndpoint({ app_id }: Install): Promise<void> {
  const { verified, error } = await api.post("/v1/apps/{app_id}/install/verify-subscriptions", { app_id });
  toast(
    verified ? "The publisher's endpoint answered." : `The test failed. ${error}`,
    verified ? "good" : "unsure",
  );
  refresh();
}
