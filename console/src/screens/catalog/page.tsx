import { Legacy } from "../../legacy";

export const CatalogPage = () => <Legacy screen="catalog" />;
