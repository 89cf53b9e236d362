import { Legacy } from "../../legacy";

export const SettingsPage = (_: { tab?: string }) => <Legacy screen="settings" />;
