import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const RunsTab = ({ app }: { app: App }) => <Legacy screen="runs" id={app.id} />;
