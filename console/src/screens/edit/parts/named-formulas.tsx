import { Button } from "../../../ui/button";
import { Padded, Panel } from "../../../ui/layout";
import { RemoveAt } from "../bound-fields";
import { builtValue, Formula } from "../builder/formula";
import { UNCHOSEN } from "../builder/offers";
import { askName, namesInUse } from "../names";
import { Rename } from "../rename";
import { useEditor } from "../state/editor";

const KINDS = {
  let: {
    title: "Named values",
    noun: "named value",
    about: "A total or a calculation that several cards use.",
  },
  outputs: {
    title: "Outputs",
    noun: "output",
    about: "Values that go out with each decision, such as the amount to pay.",
  },
};

export function NamedFormulas({ of }: { of: keyof typeof KINDS }) {
  const { content, set, reveal } = useEditor();
  const { title, noun, about } = KINDS[of];
  const names = Object.keys(content.logic?.[of] ?? {});
  const add = () =>
    askName({
      title: `New ${noun}`,
      taken: of === "let" ? namesInUse(content) : names,
      add: (name) => {
        set(["logic", of, name], builtValue(UNCHOSEN));
        reveal({ path: `logic.${of}.${name}` });
      },
    });
  return (
    <Panel
      {...{ title, about }}
      actions={
        <Button onClick={add} icon="plus">
          Add {noun}
        </Button>
      }
    >
      {names.length > 0 && (
        <Padded>
          {names.map((name) => (
            <div key={name} class="removable">
              <Formula path={["logic", of, name]} label={name} as="value" required />
              <div class="beside-field">
                {of === "let" && <Rename kind="let" name={name} />}
                <RemoveAt path={["logic", of, name]} name={name} />
              </div>
            </div>
          ))}
        </Padded>
      )}
    </Panel>
  );
}
