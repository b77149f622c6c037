import { LIMITS } from "../../../core/limits.js";
import { splitInto } from "../../../core/numbers/split.js";
import { shareLosses } from "../steps/losses.js";
import type { Tables } from "../tables.js";
import { type FastSide, totalOf } from "./side.js";

const weights = new Float64Array(LIMITS.unitTypes);
const parts = new Float64Array(LIMITS.unitTypes);
const wiped = new Float64Array(LIMITS.unitTypes);

/** `shareLosses` on whole numbers that floats hold exactly. What is rare, or too large for them, goes to that function. */
export function shareQuickly(tables: Tables, side: FastSide, toll: number, cap: number): number[] {
  const { split_by, minimum_per_type } = tables.rules.losses;
  const { present, counts, types } = side;
  const exposure = split_by === "vulnerability" ? side.weights : counts;
  let all = totalOf(exposure, present);
  if (all * side.size > Number.MAX_SAFE_INTEGER) return shareExactly(tables, side, toll, cap);

  for (let i = 0; i < present; i++) {
    weights[i] = exposure[i] as number;
    wiped[i] = 0;
  }
  let shared = Math.min(toll, cap);
  for (let before = -1; shared !== before && shared > 0; ) {
    if (all === 0) return shareExactly(tables, side, toll, cap);
    const among = all;
    before = shared;
    for (let i = 0; i < present; i++) {
      const count = counts[i] as number;
      if (before * (weights[i] as number) < count * among) continue;
      wiped[i] = count;
      shared -= count;
      all -= weights[i] as number;
      weights[i] = 0;
    }
  }
  if (shared > 0) splitInto(parts, shared, weights, present);

  const losses = zeros(side.own.length);
  let total = 0;
  for (let i = 0; i < present; i++) {
    const part = (wiped[i] as number) + (shared > 0 ? (parts[i] as number) : 0);
    const lost = Math.max(part, Math.min(minimum_per_type, counts[i] as number));
    losses[types[i] as number] = lost;
    total += lost;
  }
  return total > cap ? shareExactly(tables, side, toll, cap) : losses;
}

function shareExactly(tables: Tables, side: FastSide, toll: number, cap: number): number[] {
  const types: number[] = [];
  const counts: bigint[] = [];
  const vulnerabilities: bigint[] = [];
  for (let i = 0; i < side.present; i++) {
    types.push(side.types[i] as number);
    counts.push(BigInt(side.counts[i] as number));
    vulnerabilities.push(BigInt(side.weights[i] as number));
  }
  const limits = { rounded: BigInt(toll), cap: Number.isFinite(cap) ? BigInt(cap) : undefined };
  const { lost } = shareLosses(tables, { types, counts, size: BigInt(side.size) }, vulnerabilities, limits);
  const losses = zeros(side.own.length);
  for (let i = 0; i < types.length; i++) losses[types[i] as number] = lost[i] as number;
  return losses;
}

export function zeros(length: number): number[] {
  const list = new Array<number>(length);
  for (let i = 0; i < length; i++) list[i] = 0;
  return list;
}
