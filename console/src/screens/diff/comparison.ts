// Two versions, and the backtest that compares them.

import type { Schema } from "../../api/client";
import { useLoad } from "../../ui/load";
import type { App } from "../app/app";
import { loadVersion } from "../versions/version";
import type { Asking } from "./backtest";
import { historyOf, loadOffer, named, type Offer, type Scope } from "./scope";

export interface Comparison {
  before: Schema<"VersionDetail">;
  after: Schema<"VersionDetail">;
  offer: Offer;
}

export const useComparison = (app: App, baseline: number, candidate: number) =>
  useLoad(
    async (signal): Promise<Comparison> => {
      const [before, after, offer] = await Promise.all([
        loadVersion(app, baseline, signal),
        loadVersion(app, candidate, signal),
        loadOffer(app, baseline, candidate, signal),
      ]);
      return { before, after, offer };
    },
    [baseline, candidate, app.draft?.content_hash],
  );

const sideOf = ({ version, content_hash }: Schema<"VersionView">) => ({ version, content_hash });

export const askingOf = ({ before, after }: Comparison, scope: Scope): Asking => ({
  baseline: sideOf(before),
  candidate: sideOf(after),
  ...historyOf(scope),
  question: { sum: named(scope.sum), by: named(scope.by) },
});
