// What webhooks, destinations and bindings share when they are made.

import { revealOnce } from "../../ui/dialogs";
import { TextField } from "../../ui/fields";
import { toast } from "../../ui/toast";

/** One for each dialog. A second try after a lost answer must not make a twin, which would get every act too. */
export const createdOnce = () => ({ headers: { "idempotency-key": crypto.randomUUID() } });

export type Once = ReturnType<typeof createdOnce>;

export function showSecret(title: string, secret: string | null | undefined): void {
  if (secret) revealOnce(title, { "Signing secret": secret });
  else
    toast(
      "The first try had worked, but its secret was lost with the answer. Set a new one under Edit.",
      "bad",
    );
}

export const NewSecretField = ({ name }: { name: string }) => (
  <TextField
    label="New signing secret (optional)"
    name={name}
    minLength={8}
    maxLength={256}
    hint="Leave this empty to keep the present one. A new one counts at once, also for retries."
  />
);
