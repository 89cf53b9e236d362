import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const VersionsTab = ({ app }: { app: App }) => <Legacy screen="versions" id={app.id} />;
