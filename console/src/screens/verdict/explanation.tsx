// What a card saw, with each term in the words that the builder has for it.

import { Fragment } from "preact";
import { plainly } from "../../ui/plainly";
import { useTranslation } from "../rules/conditions";
import { conditionInWords, valueInWords } from "../rules/in-words";
import { type Clause, callOf, clausesOf, explanationInWords } from "./wording";

/** The names that the builder gives to one line. */
const LINES = [..."abcdefghijklmnopqrstuvwxyz"];

/** Functions that the builder does not offer, by how many values they are given. A digit stands for one of those. */
const CALLS: Record<string, string> = {
  "map 3": "2 on 0",
  "filter 3": "0 where 2",
  "distinct 1": "the different values of 0",
  "size 1": "the size of 0",
  "sum 1": "the total of 0",
  "avg 1": "the average of 0",
  "min 1": "the lowest of 0",
  "max 1": "the highest of 0",
  "min 2": "the lower of 0 and 1",
  "max 2": "the higher of 0 and 1",
  "abs 1": "0 without its sign",
  "round 1": "0, rounded",
  "round 2": "0, rounded to 1 places",
  "floor 1": "0, rounded down",
  "ceil 1": "0, rounded up",
  "number 1": "0 as a number",
  "string 1": "0 as a text",
  "date 1": "the day of 0",
  "daysBetween 2": "the days from 0 to 1",
  "trim 1": "0 without outer spaces",
  "lowerAscii 1": "0 in small letters",
  "upperAscii 1": "0 in capitals",
  "matches 2": "whether 0 fits the pattern 1",
  "similar 2": "whether 0 is like 1",
  "similar 3": "whether 0 is like 1",
  "similar 4": "whether 0 is like 1",
};

const useTerm = (term: string) => useTranslation(/[([ '"]/.test(term) ? term : "").translation;

/** One that has no words is marked as an expression. */
function Term({ term, isPart }: { term: string; isPart?: boolean }) {
  const { value, condition, expression } = useTerm(term) ?? {};
  if (isPart && term === "rows") return "the lines";
  if (expression === "") return explanationInWords(term);
  if (value) {
    const words = valueInWords(value, LINES);
    return isPart && value.kind === "calculation" ? `(${words})` : words;
  }
  if (condition) return `${isPart ? "" : "whether "}${conditionInWords(condition, LINES)}`;
  const call = callOf(term);
  const pattern = call && CALLS[`${call.name} ${call.given.length}`];
  if (!pattern) return <code>{explanationInWords(term)}</code>;
  return pattern
    .split(/(\d)/)
    .map((piece, at) => (
      <Fragment key={at}>{at % 2 ? <Term term={call.given[Number(piece)] ?? ""} isPart /> : piece}</Fragment>
    ));
}

function ClauseInWords({ term, rest }: Clause) {
  const { condition } = useTerm(term) ?? {};
  if (condition?.kind === "presence" && /^ is (true|false)$/.test(rest)) {
    return conditionInWords({ ...condition, filled: condition.filled === (rest === " is true") }, LINES);
  }
  return (
    <>
      <Term term={term} />
      {rest.startsWith(" would order") ? plainly(rest) : explanationInWords(rest)}
    </>
  );
}

export const Explanation = ({ text }: { text: string }) => (
  <span title={text}>
    {clausesOf(text).map((clause, at) => [at > 0 && "; ", <ClauseInWords key={at} {...clause} />])}
  </span>
);
