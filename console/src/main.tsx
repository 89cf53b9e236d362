import "./css/index.css";
import { options, render } from "preact";
import { EXACT } from "./api/json";
import { Console } from "./shell/console";
import { Trouble } from "./shell/entrance";
import { restoreTheme } from "./shell/theme";
import { messageOf, Toasts, toast } from "./ui/toast";

const ROUNDS = "This browser would round the numbers in your rules. Use a current one, with JSON.rawJSON.";

// Preact would run effects after the next paint. Until then a page shows without its listeners and its focus,
// and what is typed is lost.
options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

restoreTheme();
addEventListener("unhandledrejection", ({ reason }) => toast(messageOf(reason), "bad"));
render(
  <>
    {EXACT ? <Console /> : <Trouble error={ROUNDS} />}
    <Toasts />
  </>,
  document.getElementById("root") as HTMLElement,
);
