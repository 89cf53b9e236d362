import { may } from "../../api/session";
import type { App } from "../app/app";
import { History } from "./history";
import { Start } from "./start";
import "./runs.css";

export const RunsTab = ({ app }: { app: App }) => (
  <>
    {may("run") && app.working && <Start app={app} />}
    <History app={app} />
  </>
);
