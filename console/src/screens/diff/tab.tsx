import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const DiffTab = ({ app }: { app: App }) => <Legacy screen="diff" id={app.id} />;
