import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const SuggestionsTab = ({ app }: { app: App }) => <Legacy screen="suggestions" id={app.id} />;
