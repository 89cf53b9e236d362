import { go, path } from "../../address";
import { api } from "../../api/client";
import { ask } from "../../ui/dialogs";
import { Choice, TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { Notice } from "../../ui/states";

/** The value is held by the form alone: it reaches neither the address nor the browser's storage. */
export const askForErasure = ({ whole_runs }: { whole_runs: boolean }) =>
  ask({
    title: whole_runs ? "Prune the runs that still have the value" : "Erase a person's data",
    verb: whole_runs ? "Erase and prune" : "Erase",
    kind: "danger",
    body: (
      <>
        <TextField
          label="A value that only this person has"
          name="value"
          required
          pattern=".*\S.*"
          hint={
            whole_runs
              ? "Type it again, since Decisis does not keep it."
              : "Their email address, for example. It must be a cell's whole text. “Berlin” would erase everyone who lives there."
          }
        />
        <Notice tone="unsure">
          {whole_runs
            ? "Each run that has it in an unmarked cell loses the rows and verdicts of all its subjects, and its open reviews are cancelled."
            : "In every run and table, each row with this value in a personal cell loses all its personal cells. Decisions and seals stay valid."}
        </Notice>
        <Choice required>I understand that this cannot be undone</Choice>
      </>
    ),
    act: async (values) => {
      const { id } = await api.post("/v1/erasures", {}, { value: textOf(values, "value"), whole_runs });
      go(path`#/settings/erasure/${id}`);
    },
  });
