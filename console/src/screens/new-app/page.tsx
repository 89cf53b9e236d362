import { Legacy } from "../../legacy";

export const NewAppPage = () => <Legacy screen="catalog" />;
