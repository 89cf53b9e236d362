import { amount, shareOf } from "../../api/decimal";
import { count, plural } from "../../ui/format";
import type { Result } from "./backtest";
import { decisionName, isChange, moved, subjectsOf, sumOf } from "./moves";

const MOST_MOVES = 4;

/** How many subjects flip, and how much moves with them. */
export function Headline({ result, sum }: { result: Result; sum?: string }) {
  const { flipped, subjects, moves } = result;
  const changes = moves.filter(isChange).sort((a, b) => b.subjects - a.subjects);
  const otherwise = flipped - subjectsOf(changes);
  const [before, after] = sum ? [sumOf(moves, sum, "from"), sumOf(moves, sum, "to")] : [];
  return (
    <div class="impact-headline">
      <p class="lead">
        <strong>{count(flipped)}</strong> of {plural(subjects, "subject")} would be decided differently{" "}
        {flipped > 0 && <span class="muted">({shareOf(flipped, subjects)})</span>}
      </p>
      {changes.slice(0, MOST_MOVES).map((move) => (
        <p key={`${move.from} ${move.to}`} class="moved">
          {sum ? (
            <>
              <strong>{amount(moved([move], sum))}</strong> of “{sum}” moves
            </>
          ) : (
            <>
              <strong>{count(move.subjects)}</strong> {move.subjects === 1 ? "moves" : "move"}
            </>
          )}{" "}
          from {decisionName(move.from)} to {decisionName(move.to)}
          {sum && `, in ${plural(move.subjects, "subject")}`}.
        </p>
      ))}
      {changes.length > MOST_MOVES && (
        <p>{plural(subjectsOf(changes.slice(MOST_MOVES)), "more subject")} move in other ways.</p>
      )}
      {otherwise > 0 && (
        <p>
          {count(otherwise)} {changes.length > 0 && "more "}
          {otherwise === 1 ? "keeps its" : "keep their"} decision, with another outcome, review, act or
          output.
        </p>
      )}
      {before && after && !before.eq(after) && (
        <p class="moved">
          Over all subjects, “{sum}” goes from {amount(before)} to {amount(after)}:{" "}
          <strong>
            {amount(after.minus(before).abs())} {after.gt(before) ? "more" : "less"}
          </strong>
          .
        </p>
      )}
    </div>
  );
}
