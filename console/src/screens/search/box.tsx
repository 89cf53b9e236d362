import { useEffect, useRef } from "preact/hooks";
import { go, withQuery } from "../../address";
import { textOf } from "../../ui/form";
import { Icon } from "../../ui/icon";
import "./search.css";

/** On every page. A slash puts the cursor in it. */
export function SearchBox() {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const [target] = event.composedPath();
      const typing =
        target instanceof HTMLElement &&
        (target.isContentEditable || target.matches("input, textarea, select"));
      if (event.key !== "/" || typing || event.defaultPrevented) return;
      event.preventDefault();
      box.current?.select();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <form
      class="search-box"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        go(withQuery("#/search", { q: textOf(new FormData(event.currentTarget), "q") }));
      }}
    >
      <Icon name="search" />
      <input
        ref={box}
        type="search"
        name="q"
        aria-label="Find a subject"
        aria-keyshortcuts="/"
        placeholder="Find a subject"
        autocomplete="off"
      />
    </form>
  );
}
