// Mounts a screen that is still plain JavaScript.

import { useLayoutEffect, useRef } from "preact/hooks";
import { here, onRefresh } from "./address";

type Module = Record<string, (...given: unknown[]) => Promise<unknown>>;

const modules = import.meta.glob<Module>("../js/mount.js", { eager: true });

export function Legacy({ screen, id }: { screen: string; id?: string }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const draw = () => modules["../js/mount.js"]?.mount?.(host.current, screen, id, here());
    draw();
    addEventListener("hashchange", draw);
    const stop = onRefresh(draw);
    return () => {
      stop();
      removeEventListener("hashchange", draw);
    };
  }, [screen, id]);
  return <div class="stack" ref={host} />;
}
