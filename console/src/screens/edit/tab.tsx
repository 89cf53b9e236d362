import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const EditTab = ({ app }: { app: App }) => <Legacy screen="edit" id={app.id} />;
