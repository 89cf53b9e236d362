// The values that a sweep tries: round ones, and the parameter's present one.

import Big from "big.js";

export const MOST_VALUES = 100;

export interface Range {
  from: Big;
  to: Big;
  step: Big;
}

/** The smallest of 1, 2 and 5 times a power of ten that is not below this. */
function roundUp(least: Big): Big {
  const power = new Big(`1e${least.e}`);
  return [1, 2, 5].map((each) => power.times(each)).find((each) => each.gte(least)) ?? power.times(10);
}

/** From nothing to about twice the present value. A whole number moves by whole steps. */
export function suggestedRange(present: Big): Range {
  const reach = present.eq(0) ? new Big(10) : present.abs().times(2);
  const fine = roundUp(reach.times("0.1"));
  const step = fine.lt(1) && present.round(0).eq(present) && present.abs().gt(1) ? new Big(1) : fine;
  const end = reach.div(step).round(0, Big.roundUp).times(step);
  return present.lt(0) ? { from: end.neg(), to: new Big(0), step } : { from: new Big(0), to: end, step };
}

/** In rising order. The present value is among them, so that the others have something to stand beside. */
export function valuesIn({ from, to, step }: Range, present: Big): Big[] {
  if (step.lte(0)) throw new Error("The step must be above 0.");
  if (from.gte(to)) throw new Error("From must be below To.");
  const values = from.lte(present) && present.lte(to) ? [present] : [];
  const add = (value: Big) => value.eq(present) || values.push(value);
  for (let value = from; value.lt(to) && values.length <= MOST_VALUES; value = value.plus(step)) add(value);
  add(to);
  if (values.length > MOST_VALUES) {
    const enough = roundUp(to.minus(from).times("0.0103"));
    throw new Error(`That is more than ${MOST_VALUES} values. Take a step of ${enough.toFixed()} or more.`);
  }
  return values.sort((a, b) => a.cmp(b));
}
