import { api } from "../../../api/client";
import { useLoad } from "../../../ui/load";
import { TextAt, useBound } from "../bound-fields";
import type { Path } from "../state/draft";

export function TeamAt({ path, label }: { path: Path; label: string }) {
  const { data } = useLoad((signal) => api.all("/v1/review-teams", {}, { signal }));
  const { value } = useBound(path);
  const names = data?.map(({ name }) => name);
  const isUnknown = typeof value === "string" && names && !names.includes(value);
  const hint = isUnknown && "There is no such team yet. An owner adds teams in Settings.";
  return <TextAt {...{ path, label, hint }} placeholder="Anyone" suggestions={names} />;
}
