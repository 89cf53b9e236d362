import { parse } from "../../api/json";

/** What a new app starts with. Acceptance is left off, since the app has no cases yet. */
export const USUAL_GATE = parse('{"max_flipped_share": 0.05, "days": 90}');
