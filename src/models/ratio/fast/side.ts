import { at } from "../../../core/lists.js";
import type { Force, Party } from "../force.js";
import { MOST_UNITS } from "../ruleset.js";
import type { Tables } from "../tables.js";

/** A side in floats, with room for the figures of one battle after another. Lists are by unit, unless noted. */
export interface FastSide {
  /** The leader's counts: the input. */
  readonly own: Float64Array;
  readonly strength: Float64Array;
  readonly garrison: Float64Array;
  readonly garrisonStrength: Float64Array;
  readonly allied: Float64Array;
  readonly alliedPower: Float64Array;
  /** False where a strength is so large or small that floats would lose their precision. */
  readonly isTame: boolean;
  /** How many types are present. The lists below have an item for each of those. */
  present: number;
  readonly types: Int32Array;
  readonly counts: Float64Array;
  readonly powers: Float64Array;
  readonly weights: Float64Array;
  size: number;
}

export function fastSide({ units }: Tables, { parties, garrison }: Force): FastSide {
  const [leader, allies] = [at(parties, 0), parties.slice(1)];
  const each = (value: (type: number) => number) => Float64Array.from(units, (_, type) => value(type));
  let isTame = true;
  const strengthIn = ({ strengths }: Party, type: number) => {
    const { value, shown } = strengths.of(type);
    isTame &&= value.n === 0n || (shown.value > 1e-50 && shown.value < 1e50);
    return shown.value;
  };
  const overAllies = (value: (ally: Party, type: number) => number) =>
    each((type) => allies.reduce((total, ally) => total + (ally.counts[type] ? value(ally, type) : 0), 0));
  return {
    own: each(() => 0),
    strength: each((type) => strengthIn(leader, type)),
    garrison: each((type) => garrison?.counts[type] ?? 0),
    garrisonStrength: each((type) => (garrison ? strengthIn(garrison, type) : 0)),
    allied: overAllies((ally, type) => at(ally.counts, type)),
    alliedPower: overAllies((ally, type) => at(ally.counts, type) * strengthIn(ally, type)),
    isTame,
    present: 0,
    types: new Int32Array(units.length),
    counts: each(() => 0),
    powers: each(() => 0),
    weights: each(() => 0),
    size: 0,
  };
}

/** Lists the types present, with their counts and powers. False if there are none, or too many of one. */
export function formUp(side: FastSide): boolean {
  const { own, allied, garrison, types, counts, powers } = side;
  let present = 0;
  let size = 0;
  for (let type = 0; type < own.length; type++) {
    const led = own[type] as number;
    const count = led + (allied[type] as number);
    if (count === 0) continue;
    if (count > MOST_UNITS) return false;
    const onWalls = Math.min(led, garrison[type] as number);
    const inField = (led - onWalls) * (side.strength[type] as number);
    powers[present] = inField + onWalls * (side.garrisonStrength[type] as number) + (side.alliedPower[type] as number);
    types[present] = type;
    counts[present++] = count;
    size += count;
  }
  side.present = present;
  side.size = size;
  return size > 0;
}

/** Sets each present type's weight to its row of a flat matrix, summed over the enemy's soldiers. */
export function weigh(side: FastSide, enemy: FastSide, rows: Float64Array): void {
  const width = side.own.length;
  const { types, counts, present } = enemy;
  for (let i = 0; i < side.present; i++) {
    const row = (side.types[i] as number) * width;
    let weight = 0;
    for (let j = 0; j < present; j++) weight += (rows[row + (types[j] as number)] as number) * (counts[j] as number);
    side.weights[i] = weight;
  }
}

export function dot(a: Float64Array, b: Float64Array, length: number): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += (a[i] as number) * (b[i] as number);
  return total;
}

export function totalOf(list: Float64Array, length: number): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += list[i] as number;
  return total;
}
