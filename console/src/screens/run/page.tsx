import { Legacy } from "../../legacy";

export const RunPage = ({ id }: { id: string; tab?: string }) => <Legacy screen="run" id={id} />;
