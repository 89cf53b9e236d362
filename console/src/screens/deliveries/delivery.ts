import { api, type Schema } from "../../api/client";
import { byCursor, type Page } from "../../ui/paging";

export type Delivery = Schema<"DeliveryView">;
export type Status = NonNullable<Delivery["status"]>;

/** Gives one subscriber's deliveries, newest first. */
export type Source = (
  query: { status?: Status; cursor?: string; offset?: number; limit: number },
  signal: AbortSignal,
) => Promise<Page<Delivery>>;

export const ofWebhook =
  (webhook_id: string): Source =>
  ({ status, cursor, limit }, signal) =>
    api
      .get("/v1/webhooks/{webhook_id}/deliveries", { webhook_id, status, cursor, limit }, { signal })
      .then(byCursor);

export const ofBinding =
  (binding_id: string): Source =>
  ({ status, offset, limit }, signal) =>
    api.get("/v1/delivery/items", { binding_id, status, offset, limit }, { signal });

export const deadLetters: Source = ({ cursor, limit }, signal) =>
  api.get("/v1/delivery/dlq", { cursor, limit }, { signal }).then(byCursor);

export const isRetrying = (delivery: Delivery): boolean =>
  delivery.status === "pending" && Boolean(delivery.next_attempt_at);

/** It is in the queue or under way, so its state is about to change. */
export const isLeaving = (delivery: Delivery): boolean =>
  delivery.status === "pending" && !delivery.next_attempt_at && !delivery.held;

export const EVENTS: Record<string, string> = {
  "app.run.completed": "Run completed",
  "app.run.failed": "Run failed",
  "app.run.sealed": "Run sealed",
  "app.action.execute": "Act is due",
  "app.decision_task.offered": "Decision task offered",
  "app.review.raised": "Review raised",
  "app.review.resolved": "Review resolved",
  "app.exception.raised": "Fault raised a review",
  "app.version.activated": "Version activated",
  "app.version_fetched": "Hosted version fetched",
  "app.install.suspended": "Install suspended",
  "app.install.resumed": "Install resumed",
  "app.subscription.suspended": "Subscription suspended",
};

export const eventName = (event: string): string => EVENTS[event] ?? event;
