import { type ComponentChildren, Fragment } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonKind, Submit } from "./button";
import { Form } from "./form";
import { Boundary } from "./load";
import { createStore } from "./store";
import { toast } from "./toast";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
  wide?: boolean;
  class?: string;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, children, wide, class: look }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const typed = useRef(false);
  const [warned, setWarned] = useState(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input:not([hidden]), select, textarea")?.focus();
    // Closing gives the focus back to what opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? `wide ${look ?? ""}` : look}
      aria-labelledby={id}
      onInput={({ target }) => {
        typed.current ||= (target as Element).matches(
          "form :is(textarea, input:not([type=checkbox], [type=radio]))",
        );
        setWarned(false);
      }}
      onCancel={(event) => {
        // A file input sends this event too, when its picker is closed.
        if (event.target !== dialog.current || !typed.current || warned) return;
        event.preventDefault();
        setWarned(true);
      }}
      onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}
    >
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button onClick={onClose} icon="cross" bare>
          Close
        </Button>
      </div>
      {warned && (
        <p class="field-error" role="alert">
          Press Escape again to close this and lose what you typed.
        </p>
      )}
      <Boundary>{children}</Boundary>
    </dialog>
  );
}

export const Drawer = ({ children, ...rest }: DialogProps) => (
  <Dialog class="drawer" {...rest}>
    <div class="stack">{children}</div>
  </Dialog>
);

interface Question {
  title: string;
  verb: string;
  kind?: ButtonKind;
  wide?: boolean;
  act: (values: FormData) => unknown;
}

type AskProps = Question & { onClose: () => void; children?: ComponentChildren; disabled?: boolean };

/** A form in a dialog, which closes once `act` has succeeded. */
export const Ask = ({ title, verb, kind, wide, act, onClose, children, disabled }: AskProps) => (
  <Dialog {...{ title, onClose, wide }}>
    <Form
      onSubmit={async (values) => {
        await act(values);
        onClose();
      }}
      footer={
        <footer>
          <Button onClick={onClose}>Cancel</Button>
          <Submit {...{ kind, disabled }}>{verb}</Submit>
        </footer>
      }
    >
      {children}
    </Form>
  </Dialog>
);

interface Opened {
  key: number;
  content: ComponentChildren;
  /** The page that it belongs to, if it closes when the user leaves. */
  page?: string;
}

const opened = createStore<Opened[]>([]);
let openings = 0;
const page = () => location.hash.split("?")[0];

export function openDialog(draw: (close: () => void) => ComponentChildren, { stays = false } = {}): void {
  const key = ++openings;
  const content = draw(() => opened.update((all) => all.filter((each) => each.key !== key)));
  opened.update((all) => [...all, { key, content, page: stays ? undefined : page() }]);
}

export const ask = ({ body, ...question }: Question & { body?: ComponentChildren }): void =>
  openDialog((close) => (
    <Ask {...question} onClose={close}>
      {body}
    </Ask>
  ));

export function Dialogs() {
  useEffect(() => {
    const leave = () => opened.update((all) => all.filter((each) => (each.page ?? page()) === page()));
    addEventListener("hashchange", leave);
    return () => {
      removeEventListener("hashchange", leave);
      opened.update(() => []);
    };
  }, []);
  return opened.useValue().map(({ key, content }) => <Fragment key={key}>{content}</Fragment>);
}

export const Copyable = ({ name, text }: { name: string; text: string }) => (
  <div class="field">
    <span class="label">{name}</span>
    <div class="secret">
      <code>{text}</code>
      <Button
        name={`Copy ${name}`}
        onClick={() => navigator.clipboard.writeText(text).then(() => toast("Copied."))}
      >
        Copy
      </Button>
    </div>
  </div>
);

export function revealOnce(title: string, secrets: Record<string, string>): void {
  const draw = (close: () => void) => (
    <Dialog title={title} onClose={close}>
      <div class="stack">
        <p>Copy it now and keep it safe. It is not shown again.</p>
        {Object.entries(secrets).map(([name, secret]) => (
          <Copyable key={name} name={name} text={secret} />
        ))}
        <footer>
          <Button onClick={close} kind="primary">
            Done
          </Button>
        </footer>
      </div>
    </Dialog>
  );
  openDialog(draw, { stays: true });
}
