// How the rules ask a player. A choice with only one legal answer is never asked.
import type { Counts } from "../../core/input/fields.js";
import { at, sum } from "../../core/lists.js";
import { countsInOrder } from "../../core/scenario.js";
import { type Battle, named, noUnits, type Side } from "./battle.js";
import type { OptionKind, UnitsKind } from "./report.js";

export const sourced = (source: string | undefined) => (source === undefined ? {} : { source });

export function confirm(
  battle: Battle,
  side: Side,
  kind: OptionKind,
  byDefault: () => boolean,
  about?: { source: string; unit?: string },
) {
  if (!battle.clerk) return byDefault();
  const question = { kind, ...about, options: ["yes", "no"] };
  return battle.clerk.ask(battle, side, question, () => (byDefault() ? "yes" : "no")) === "yes";
}

/** The place of the chosen option. The default is the first. */
export function chooseOne(battle: Battle, side: Side, kind: OptionKind, options: string[]): number {
  if (!battle.clerk || options.length < 2) return 0;
  return options.indexOf(battle.clerk.ask(battle, side, { kind, options }, () => at(options, 0)) as string);
}

export interface Pick {
  kind: UnitsKind;
  source?: string | undefined;
  /** How many of each unit may be picked. */
  from: readonly number[];
  /** The unit types that may be picked, in the order that the default picks them. */
  order: readonly number[];
  /** So many are picked, or all that there are. */
  count: number;
  /** Fewer may be picked, down to none. */
  optional?: boolean;
  /** The most of each that the default picks. */
  plan?: readonly number[] | undefined;
}

export function chooseUnits(battle: Battle, side: Side, pick: Pick): number[] {
  const { setup, clerk } = battle;
  const { kind, from, order, optional, plan } = pick;
  const picked = noUnits(setup);
  let left = pick.count;
  for (const unit of order) {
    const taken = Math.min(left, from[unit] as number, plan?.[unit] ?? left);
    picked[unit] = taken;
    left -= taken;
  }
  if (!clerk) return picked;

  const offered = from.map((count, unit) => (order.includes(unit) ? count : 0));
  const most = Math.min(pick.count, sum(offered));
  const isForced = !optional && (most === sum(offered) || offered.filter(Boolean).length === 1);
  if (most === 0 || isForced) return picked;
  const question = { kind, ...sourced(pick.source), units: named(setup, offered), least: optional ? 0 : most, most };
  return countsInOrder(setup.tables.units, clerk.ask(battle, side, question, () => named(setup, picked)) as Counts);
}
