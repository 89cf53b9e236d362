import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const SweepTab = ({ app }: { app: App }) => <Legacy screen="sweep" id={app.id} />;
