import { Legacy } from "../../legacy";
import type { App } from "../app/app";

export const InstallTab = ({ app }: { app: App }) => <Legacy screen="install" id={app.id} />;
