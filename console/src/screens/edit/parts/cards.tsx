import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { setQuery, useQuery } from "../../../address";
import { Badge } from "../../../ui/badges";
import { Button } from "../../../ui/button";
import { TextField } from "../../../ui/fields";
import { plural } from "../../../ui/format";
import { Panel } from "../../../ui/layout";
import { Empty } from "../../../ui/states";
import { CardBadges, CardDetails } from "../../rules/card-view";
import type { Card, Content } from "../../rules/content";
import { ON_FAIL, optionsOf, REVIEW_KINDS } from "../../rules/wording";
import {
  CheckAt,
  ChoicesAt,
  OwnProblems,
  Place,
  RemoveAt,
  SelectAt,
  sameOptions,
  TextAt,
  useBound,
  useTyped,
} from "../bound-fields";
import { Formula } from "../builder/formula";
import { CardCounts } from "../counts";
import { plainWords, unused } from "../names";
import { moved } from "../state/draft";
import { useEditor } from "../state/editor";
import { numberIn } from "../state/problems";
import { TeamAt } from "./team";

const CARDS = ["logic", "cards"];

/** One card is open at a time. The address has its number, or its id where another page links here. */
export function Cards() {
  const { content, set, reveal } = useEditor();
  const cards = content.logic?.cards ?? [];
  const { card: id, open: number = "1" } = useQuery();
  const open = id ? cards.findIndex((card) => card.id === id) : Number(number) - 1;
  const show = (at: number) => reveal({ path: `logic.cards[${at}].sentence` });
  const keepOpen = () => id && setQuery({ open: open + 1, card: null }, { replace: true });

  function add() {
    set([...CARDS, cards.length], {
      id: unused(
        `card-${cards.length + 1}`,
        cards.map((card) => card.id),
        "-",
      ),
    });
    show(cards.length);
  }

  function move(from: number, to: number) {
    set(CARDS, moved(cards, from, to));
    show(to);
  }

  return (
    <Panel
      title="Cards"
      about="A card is one rule. A subject passes if it passes them all."
      actions={
        <Button onClick={add} icon="plus">
          Add card
        </Button>
      }
    >
      {cards.length ? (
        <ol class="cards">
          {cards.map((card, at) => (
            <li key={at} class="card">
              <div class="stack" role="group" aria-label={`Card ${at + 1}`}>
                {at === open ? (
                  <CardForm card={card} at={at} onRenamed={keepOpen} />
                ) : (
                  <ClosedCard card={card} at={at} open={() => show(at)} />
                )}
                {at === open && (
                  <div class="spread">
                    <CheckAt path={[...CARDS, at, "paused"]}>Paused</CheckAt>
                    <div class="row">
                      <Button onClick={() => move(at, at - 1)} disabled={at === 0} icon="up" bare>
                        Move up
                      </Button>
                      <Button
                        onClick={() => move(at, at + 1)}
                        disabled={at === cards.length - 1}
                        icon="down"
                        bare
                      >
                        Move down
                      </Button>
                      <RemoveAt path={[...CARDS, at]} name="card" />
                    </div>
                  </div>
                )}
              </div>
            </li>
          ))}
        </ol>
      ) : (
        <Empty title="No cards yet">
          Add one for each rule of your policy: say it in a sentence, then choose its condition.
        </Empty>
      )}
    </Panel>
  );
}

export const cardQuery = (path: string) => {
  const at = numberIn(path, "logic.cards");
  return at === undefined ? {} : { open: at + 1, card: null };
};

function ClosedCard({ card, at, open }: { card: Card; at: number; open: () => void }) {
  const { problems } = useBound([...CARDS, at]);
  return (
    <>
      <div class="spread">
        <p class="sentence">{card.sentence || card.id}</p>
        <div class="row">
          {problems.length > 0 && <Badge state="failed" label={plural(problems.length, "problem")} />}
          <CardBadges card={card} />
          <Button onClick={open} icon="edit" name={`Edit card ${at + 1}`}>
            Edit
          </Button>
        </div>
      </div>
      <CardDetails card={card} />
      <CardCounts id={card.id} withExamples={false} />
    </>
  );
}

const idFor = (sentence = "") =>
  plainWords(sentence)
    .filter((word) => !/^(a|an|the|is|are|of|must|be|has|have)$/.test(word))
    .slice(0, 4)
    .join("-");

/** A new card's id follows its sentence, until it is saved or someone types another. */
function Sentence({ card, at, onRenamed }: CardFormProps) {
  const { content, stored, set } = useEditor();
  const others = content.logic?.cards?.toSpliced(at, 1).map(({ id }) => id) ?? [];
  const isSaved = (stored.content as Content).logic?.cards?.some(({ id }) => id === card.id);
  const isAutomatic = /^card(-\d+)+$/.test(card.id) || card.id === unused(idFor(card.sentence), others, "-");
  const typed = useTyped(card.sentence ?? "", (text) => {
    const id = !isSaved && isAutomatic ? unused(idFor(text) || `card-${at + 1}`, others, "-") : card.id;
    set([...CARDS, at], { ...card, id, sentence: text.trim() });
    if (id !== card.id) onRenamed();
  });
  return (
    <Place path={[...CARDS, at, "sentence"]}>
      <TextField
        label="Sentence"
        class="sentence"
        multiline
        placeholder="An invoice stays within the limit."
        {...typed}
      />
    </Place>
  );
}

interface CardFormProps {
  card: Card;
  at: number;
  onRenamed: () => void;
}

function CardForm({ card, at, onRenamed }: CardFormProps) {
  const path = [...CARDS, at];
  return (
    <>
      <Sentence {...{ card, at, onRenamed }} />
      <Formula path={[...path, "require"]} label="Require" as="condition" />
      <CardCounts id={card.id} withExamples />
      <Unfolding summary="Apply it only to some subjects" isUsed={Boolean(card.when)}>
        <Formula path={[...path, "when"]} label="Only when" as="condition" />
      </Unfolding>
      <div class="fields">
        <SelectAt
          path={[...path, "on_fail"]}
          label="If it does not hold"
          options={optionsOf(ON_FAIL)}
          fallback="fail"
        />
        {(card.on_fail === "review" || card.review) && (
          <>
            <SelectAt
              path={[...path, "review", "kind"]}
              label="What the person gives"
              options={optionsOf(REVIEW_KINDS)}
              fallback="resolution"
            />
            <TeamAt path={[...path, "review", "team"]} label="Team" />
          </>
        )}
      </div>
      <OwnProblems path={[...path, "review"]} />
      <MoreOfCard card={card} at={at} onRenamed={onRenamed} />
    </>
  );
}

function Unfolding({
  summary,
  isUsed,
  children,
}: {
  summary: string;
  isUsed: boolean;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details open={isOpen || isUsed} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

function MoreOfCard({ card, at, onRenamed }: CardFormProps) {
  const path = [...CARDS, at];
  const outputs = Object.keys(useEditor().content.logic?.outputs ?? {});
  const { team_from, may_set } = card.review ?? {};
  return (
    <Unfolding summary="Its id, reason code and more" isUsed={Boolean(team_from || may_set)}>
      <div class="fields" onInput={onRenamed}>
        <TextAt path={[...path, "id"]} label="Id" required hint="Names it in verdicts and exports" />
        <TextAt path={[...path, "code"]} label="Reason code" hint="Is reported when it fails" />
        <TextAt path={[...path, "decision"]} label="Decision" hint="Replaces the usual one when it fails" />
      </div>
      <Formula path={[...path, "review", "team_from"]} label="Take the team's name from" as="value" />
      {(outputs.length > 0 || may_set) && (
        <ChoicesAt
          path={[...path, "review", "may_set"]}
          label="Outputs that the person may change"
          options={sameOptions(outputs)}
        />
      )}
    </Unfolding>
  );
}
