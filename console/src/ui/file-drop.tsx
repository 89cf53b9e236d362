import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { useBusy } from "./busy";
import { Button } from "./button";
import { Icon } from "./icon";
import { Problem } from "./states";
import { messageOf, toast } from "./toast";

interface FileDropProps {
  /** Names the file input. */
  label: string;
  title: ComponentChildren;
  hint?: ComponentChildren;
  accept?: string;
  onFile: (file: File) => unknown;
  children?: ComponentChildren;
}

export function FileDrop({ label, title, hint, accept, onFile, children }: FileDropProps) {
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const [failure, setFailure] = useState<unknown>(null);
  const { busy, run } = useBusy((error) =>
    input.current?.isConnected ? setFailure(error) : toast(messageOf(error), "bad"),
  );
  const take = ([file, another]: Iterable<File>) => {
    setFailure(another && "Drop one file at a time.");
    if (file && !another) run(() => onFile(file));
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same by keyboard */}
      <div
        class={over ? "drop over" : "drop"}
        aria-busy={busy}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          take(event.dataTransfer?.files ?? []);
        }}
      >
        <Icon name="upload" />
        <div>
          <strong>{title}</strong>
          {hint && <p class="muted">{hint}</p>}
        </div>
        <div class="row">
          {children}
          <Button onClick={() => busy || input.current?.click()}>
            {busy ? "Reading…" : "Choose a file"}
          </Button>
        </div>
        <input
          ref={input}
          type="file"
          hidden
          aria-label={label}
          accept={accept}
          onChange={({ currentTarget }) => {
            take([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
      </div>
      <Problem error={failure} />
    </>
  );
}
