import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const AcceptanceTab = ({ app }: { app: App }) => <Legacy screen="acceptance" id={app.id} />;
