import { may } from "../../api/session";
import type { App } from "../app/app";
import { Deletion } from "./deletion";
import { Presentation } from "./presentation";

export const AppSettingsTab = ({ app }: { app: App }) => (
  <>
    <Presentation app={app} />
    {may("owner") && <Deletion app={app} />}
  </>
);
