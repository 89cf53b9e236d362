// What came after a verdict: who signed, and where its acts went.

import { path } from "../../address";
import type { Schema } from "../../api/client";
import { Badge } from "../../ui/badges";
import { Moment, plural } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { AnswerValues } from "../reviews/answer-values";

export const Signatures = ({ answers }: { answers: Schema<"GivenAnswer">[] }) =>
  answers.length > 0 && (
    <Panel title="Who signed">
      <ol class="cards">
        {answers.map((answer) => (
          <li key={answer.review_id} class="card">
            <div class="spread">
              <strong>{answer.by}</strong>
              <a href={path`#/reviews/${answer.review_id}?status=resolved`}>
                {answer.kind === "approval" ? "Approval" : "Review"} of <Moment at={answer.at} />
              </a>
            </div>
            <AnswerValues values={answer.values} />
          </li>
        ))}
      </ol>
    </Panel>
  );

type Delivery = Schema<"ActDelivery">;

const RECEIVERS = { webhook: "a webhook", binding: "a binding", subscription: "a hosted app" };

function stateOf({ status, held, next_attempt_at: retry }: Delivery) {
  if (status === "dead") return <Badge state="dead" label="Given up" />;
  if (status === "delivered") return <Badge state="delivered" />;
  if (held) return <Badge state="pending" label="Waits until the app is enabled" />;
  return retry ? (
    <Badge state="pending" tone="unsure" label="Failed, to be tried again" />
  ) : (
    <Badge state="pending" label="On its way" />
  );
}

/** `fired` names the acts that are known to have fired, whether or not a delivery is on record. */
export function Acts({ deliveries, fired = [] }: { deliveries: Delivery[]; fired?: string[] }) {
  const unsent = fired.filter((act) => !deliveries.some((each) => each.act === act));
  return (
    deliveries.length + unsent.length > 0 && (
      <Panel title="Acts">
        <ul class="cards">
          {deliveries.map((delivery) => (
            <li key={delivery.id} class="card">
              <div class="spread">
                <p>
                  <strong>{delivery.act}</strong> to{" "}
                  {delivery.subscriber_name ?? RECEIVERS[delivery.subscriber_type]}
                </p>
                {stateOf(delivery)}
              </div>
              <p class="hint">
                <Moment at={delivery.completed_at ?? delivery.created_at} /> ·{" "}
                {plural(delivery.attempts, "attempt")} · The receiver knows it as{" "}
                <code>{delivery.idempotency_key}</code>
              </p>
            </li>
          ))}
          {unsent.map((act) => (
            <li key={act} class="card">
              <p>
                <strong>{act}</strong> has fired
              </p>
              <p class="hint">
                No delivery can be shown. Nothing was set up to receive it, or its record has expired, or its
                run was pruned.
              </p>
            </li>
          ))}
        </ul>
      </Panel>
    )
  );
}
