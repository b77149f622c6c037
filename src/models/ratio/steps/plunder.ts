import { at } from "../../../core/lists.js";
import { type Fraction, isLess, minus, ONE, over, roundDown, scale, times } from "../../../core/numbers/fraction.js";
import { type Reading, readCurve } from "../curve.js";
import type { Tables } from "../tables.js";
import type { Target } from "../targets.js";
import type { Verdict } from "./ratio.js";

export interface Spoils {
  /** Undefined where no share is taken: after a defeat, and on the Tower. */
  readonly reading: Reading | undefined;
  readonly amounts: readonly number[];
}

export function takePlunder(tables: Tables, target: Target, verdict: Verdict, isUndefended: boolean): Spoils {
  if (verdict.winner === "defender") return { reading: undefined, amounts: tables.resources.map(() => 0) };
  if (target.kind === "tower") return { reading: undefined, amounts: target.rewards };
  const curve = tables.curves.plunder;
  const reading: Reading = isUndefended ? { share: curve.max, bound: "max" } : readCurve(curve, verdict.effective);
  return { reading, amounts: amountsAt(tables, target, reading.share) };
}

/** What a victory at a given plunder share pays. */
export function amountsAt(tables: Tables, target: Target, share: Fraction): readonly number[] {
  switch (target.kind) {
    case "army": {
      if (!target.stored) return tables.resources.map(() => 0);
      const taken = times(tables.exposed, share);
      return target.stored.map((stored) => Number(roundDown(scale(taken, stored))));
    }
    case "npc": {
      const { min, max } = tables.curves.plunder;
      const along = isLess(min, max) ? over(minus(share, min), minus(max, min)) : ONE;
      return tables.resources.map((resource) => {
        const reward = target.rewards[resource] ?? { min: 0, max: 0 };
        return reward.min + Number(roundDown(scale(along, reward.max - reward.min)));
      });
    }
    case "tower":
      return target.rewards;
  }
}

/** After a defeat, the target is judged by what the narrowest victory would have paid. */
export function isLowValue(tables: Tables, target: Target, spoils: Spoils): boolean {
  if (target.kind !== "army" || !target.stored) return false;
  const amounts = spoils.reading ? spoils.amounts : amountsAt(tables, target, tables.curves.plunder.min);
  const thresholds = Object.entries(tables.rules.plunder.low_value);
  const isUnder = ([resource, least]: [string, number]) => at(amounts, tables.resources.indexOf(resource)) < least;
  return thresholds.length > 0 && thresholds.every(isUnder);
}
