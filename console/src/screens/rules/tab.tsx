import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const RulesTab = ({ app }: { app: App }) => <Legacy screen="rules" id={app.id} />;
