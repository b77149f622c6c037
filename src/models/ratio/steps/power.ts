import { at } from "../../../core/lists.js";
import { type Fraction, scale, total } from "../../../core/numbers/fraction.js";
import type { Force } from "../force.js";
import type { Strength } from "../strength.js";

/** Soldiers of one type and one owner, who are equally strong. */
export interface Stack {
  readonly type: number;
  readonly party: number;
  readonly inGarrison: boolean;
  readonly count: number;
  readonly strength: Strength;
  readonly power: Fraction;
}

export function stacksOf({ parties, garrison }: Force): Stack[] {
  const stacks: Stack[] = [];
  const add = (type: number, party: number, inGarrison: boolean, count: number, strength: Strength) =>
    stacks.push({ type, party, inGarrison, count, strength, power: scale(strength.value, count) });

  parties.forEach(({ counts, strengths }, party) => {
    counts.forEach((count, type) => {
      const onWalls = garrison && party === 0 ? at(garrison.counts, type) : 0;
      if (count > onWalls) add(type, party, false, count - onWalls, strengths.of(type));
      if (garrison && onWalls > 0) add(type, party, true, onWalls, garrison.strengths.of(type));
    });
  });
  return stacks;
}

export const powerOf = (stacks: readonly Stack[]): Fraction => total(stacks.map(({ power }) => power));
