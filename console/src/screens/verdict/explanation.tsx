// What a card saw, with each term in the words that the builder has for it.

import { useTranslation } from "../rules/conditions";
import { conditionInWords, valueInWords } from "../rules/in-words";
import { type Clause, clausesOf, explanationInWords } from "./wording";

/** The names that the builder gives to one line. */
const LINES = [..."abcdefghijklmnopqrstuvwxyz"];

function ClauseInWords({ term, rest }: Clause) {
  const { value, condition } = useTranslation(/[([]/.test(term) ? term : "").translation ?? {};
  if (condition?.kind === "presence" && /^ is (true|false)$/.test(rest)) {
    return conditionInWords({ ...condition, filled: condition.filled === (rest === " is true") }, LINES);
  }
  const words = value
    ? valueInWords(value, LINES)
    : condition && `whether ${conditionInWords(condition, LINES)}`;
  return words ? words + explanationInWords(rest) : explanationInWords(term + rest);
}

export const Explanation = ({ text }: { text: string }) => (
  <span title={text}>
    {clausesOf(text).map((clause, at) => [at > 0 && "; ", <ClauseInWords key={at} {...clause} />])}
  </span>
);
