import type { ComponentChildren } from "preact";
import { asText, isObject, type Json } from "../../api/json";
import { Facts, Padded, type Pairs, Panel } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { CardView } from "./card-view";
import type { Content } from "./content";
import { Expression } from "./expression";
import { ReadView } from "./read-view";
import { decidingFacts, hostingFacts, safeguardFacts } from "./settings-facts";
import { TableView } from "./table-view";

const FactsPanel = ({ title, pairs }: { title: string; pairs: Pairs }) =>
  pairs.some(Boolean) ? (
    <Panel title={title}>
      <Padded>
        <Facts pairs={pairs} />
      </Padded>
    </Panel>
  ) : null;

const expressions = (named: Record<string, string> = {}): Pairs =>
  Object.entries(named).map(([name, source]) => [name, <Expression key={name} source={source} as="value" />]);

function parameterInWords(value: Json): string {
  if (Array.isArray(value) && !value.some(isObject)) return value.map(parameterInWords).join(", ");
  return typeof value === "string" ? `“${value}”` : asText(value);
}

/** All of a version's content, to read. `actions` stand above its cards. */
export function ContentView({ content: given, actions }: { content: unknown; actions?: ComponentChildren }) {
  const content = given as Content;
  const { cards = [], params = {}, tables = {}, let: lets, outputs } = content.logic ?? {};
  return (
    <div class="columns">
      <div class="stack">
        <Panel title="Cards" about="Every card is evaluated for every subject." actions={actions}>
          {cards.length ? (
            <ol class="cards">
              {cards.map((card) => (
                <CardView key={card.id} card={card} />
              ))}
            </ol>
          ) : (
            <Empty title="No cards">This version sets no condition that a subject must meet.</Empty>
          )}
        </Panel>
        {Object.entries(tables).map(([name, table]) => (
          <TableView key={name} name={name} table={table} />
        ))}
        {content.contract?.reads?.map((read) => (
          <ReadView key={read.name} read={read} />
        ))}
      </div>
      <div class="stack">
        <FactsPanel
          title="Parameters"
          pairs={Object.entries(params).map(([name, value]) => [name, parameterInWords(value)])}
        />
        <FactsPanel title="Named values" pairs={expressions(lets)} />
        <FactsPanel title="Outputs" pairs={expressions(outputs)} />
        <FactsPanel title="Decisions" pairs={decidingFacts(content)} />
        <FactsPanel title="Safeguards" pairs={safeguardFacts(content)} />
        <FactsPanel title="Hosting" pairs={hostingFacts(content)} />
      </div>
    </div>
  );
}
