import { asText, type Exact } from "../../api/json";

/** A number times a power of ten, worked out on its digits. */
export function shifted(number: Exact, places: number): string {
  const [, sign, whole = "", fraction = "", exponent = "0"] =
    /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(asText(number)) ?? [];
  const point = whole.length + places + Math.max(-200, Math.min(200, Number(exponent)));
  const digits = "0".repeat(Math.max(1 - point, 0)) + (whole + fraction).padEnd(point, "0");
  const [before, after] = [digits.slice(0, Math.max(point, 1)), digits.slice(Math.max(point, 1))];
  return sign + before.replace(/^0+(?=\d)/, "") + `.${after}`.replace(/\.?0*$/, "");
}

export const exactPercent = (share: Exact): string => `${shifted(share, 2)}%`;
