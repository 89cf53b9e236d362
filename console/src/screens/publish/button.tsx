import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const PublishButton = ({ app }: { app: App }) => <Legacy screen="publish" id={app.id} />;
