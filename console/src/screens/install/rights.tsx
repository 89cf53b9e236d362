import type { Schema } from "../../api/client";
import { words } from "../../ui/format";
import { Facts } from "../../ui/layout";
import { eventName } from "../deliveries/delivery";

type Rights = Schema<"Rights">;

const SCOPES: Record<string, string> = {
  "apps:read": "read this app, its runs and its reviews",
  "apps:operate": "start runs and resolve reviews",
  "apps:decide": "answer its decision tasks",
};

const scope = (name: string) => SCOPES[name] ?? name;

function inWords(rights: Rights): [string, string[]][] {
  const lines: [string, string[] | undefined][] = [
    ["Its publisher may", rights.required_grants?.map(scope)],
    ["It reads", rights.requires?.map(({ slot, kind }) => `${slot} (${words(kind).toLowerCase()})`)],
    ["It queries", rights.queries?.map(({ slot, query }) => `${slot}: ${query}`)],
    ["Its page may", rights.surface_scopes?.map(scope)],
    ["Its page is at", rights.surface_origins],
    ["Its page's token works from", rights.allowed_origins],
    ["Its publisher hears of", rights.subscriptions?.map(eventName)],
    ["Events are sent to", rights.subscriptions_endpoints],
  ];
  return lines.flatMap(([name, values]) => (values?.length ? [[name, values]] : []));
}

export const hasRights = (rights: Rights): boolean => inWords(rights).length > 0;

export const RightsView = ({ rights, none }: { rights: Rights; none: string }) =>
  hasRights(rights) ? (
    <Facts
      pairs={inWords(rights).map(([name, values]) => [
        name,
        values.map((each) => <div key={each}>{each}</div>),
      ])}
    />
  ) : (
    <p class="muted">{none}</p>
  );
