import { useLayoutEffect, useState } from "preact/hooks";

/** A value that plain functions change and one component shows. */
export function createStore<T>(initial: T) {
  let current = initial;
  let show: ((value: T) => void) | undefined;
  return {
    update(change: (value: T) => T): void {
      current = change(current);
      show?.(current);
    },
    useValue(): T {
      const [value, setValue] = useState(current);
      useLayoutEffect(() => {
        show = setValue;
        setValue(current);
      }, []);
      return value;
    },
  };
}
