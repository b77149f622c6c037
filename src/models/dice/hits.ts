// What hits do: cancelling, sustaining, losses, and the effects that answer each.
import { at, sum } from "../../core/lists.js";
import {
  across,
  add,
  type Battle,
  firstSlot,
  forceOf,
  here,
  lineOf,
  named,
  noUnits,
  playerOf,
  type Side,
  stands,
} from "./battle.js";
import { chooseUnits, sourced } from "./choices.js";
import { actingOn, play, readyAt } from "./clauses.js";
import type { Window } from "./effect.js";
import type { LossCause } from "./report.js";
import type { Player } from "./setup.js";
import type { RollKind } from "./stats.js";
import { type Clause, covered } from "./tables.js";
import { fire, groupOf } from "./volley.js";

/** Hits on their way to a side. */
export interface Blow {
  readonly side: Side;
  readonly kind: RollKind;
  hits: number;
  /** The unit types that may take them, in the order of losses. One pool is used up before the next. */
  readonly pools: readonly (readonly number[])[];
  readonly canSustain: boolean;
  readonly lost: number[];
  /** The clause that produced them, if no roll did. */
  readonly cause?: Clause;
}

/** What answers a sustain or a loss sets off only cards in its turn, so that no chain of answers runs on and on. */
function answersTo(battle: Battle, side: Side, window: Window, { kind, cause }: Pick<Blow, "kind" | "cause">) {
  const ready = readyAt(battle, side, window, kind);
  const isAnswer = cause?.at === "after_sustain" || cause?.at === "after_loss";
  return isAnswer ? ready.filter(({ card }) => card !== undefined) : ready;
}

/** The hits of a roll, on a side. */
export function blowOn(battle: Battle, side: Side, kind: RollKind, hits: number): Blow {
  const { tables } = battle.setup;
  const aims = actingOn(battle, across(side), (it) => (it.aim_any || it.aim_first) && it.rolls?.includes(kind));
  const isNarrow = kind === "barrage" && !aims.some(({ aim_any }) => aim_any);
  const line = isNarrow ? lineOf(battle, side).filter((unit) => tables.barrageTargets[unit]) : lineOf(battle, side);
  const first = aims.find(({ aim_first }) => aim_first)?.aim_first;
  const mask = first && covered(tables, first);
  const pools = mask ? [line.filter((unit) => mask[unit]), line.filter((unit) => !mask[unit])] : [line];
  return { side, kind, hits, pools, canSustain: !isNarrow, lost: noUnits(battle.setup) };
}

/** Lands blows that were struck at once: every side cancels and sustains before any loses a unit. */
export function land(battle: Battle, struck: readonly Blow[]): void {
  const blows = struck.filter(({ hits }) => hits > 0);
  const answers: (() => void)[] = [];
  for (const blow of blows) cancel(battle, blow);
  for (let pool = 0; blows.some(({ pools }) => pools[pool]); pool++) {
    for (const blow of blows) sustain(battle, blow, blow.pools[pool] ?? [], answers);
    for (const blow of blows) assign(battle, blow, blow.pools[pool] ?? []);
  }
  for (const blow of blows) finishOff(battle, blow);
  for (const answer of answers) answer();
  for (const blow of blows) avenge(battle, blow);
}

function cancel(battle: Battle, blow: Blow): void {
  const { side, pools } = blow;
  for (const clause of readyAt(battle, side, "before_hits", blow.kind)) {
    const count = here(battle, side);
    const hasTarget = pools.some((pool) => pool.some((unit) => count[unit] && clause.covers[unit]));
    if (blow.hits === 0 || !hasTarget || !play(battle, side, clause)) continue;
    const hits = Math.min(blow.hits, clause.cancel_hits ?? 0);
    blow.hits -= hits;
    battle.clerk?.note(battle, side, { type: "cancel", source: clause.source, hits });
  }
}

/** By unit, how many of a side could sustain damage now. */
export function undamaged(battle: Battle, side: Side): number[] {
  const { count, damaged } = forceOf(battle, side);
  const first = firstSlot(battle, side);
  return playerOf(battle, side).stats.map(({ sustain }, unit) =>
    sustain ? (count[first + unit] as number) - (damaged[first + unit] as number) : 0,
  );
}

export function hitsPerSustain(battle: Battle, side: Side): number {
  const clauses = actingOn(battle, side, ({ sustain_cancels }) => sustain_cancels);
  return clauses.reduce((most, { sustain_cancels = 1 }) => Math.max(most, sustain_cancels), 1);
}

const repairsTheRested = ({ clauses }: Player) => clauses.some(({ repair }) => repair?.rested);

/**
 * Where only old damage can be repaired, it is best kept on the units that will last. Otherwise those with an immunity
 * go first, and then the cheapest. Neither looks at the enemy's hand, so a default gives no card away.
 */
function sustainOrder(player: Player, able: number[]): number[] {
  if (repairsTheRested(player)) return able.reverse();
  const risk = (unit: number) => (at(player.stats, unit).immune_to?.length ? 0 : 1);
  return able.sort((a, b) => risk(a) - risk(b));
}

function sustain(battle: Battle, blow: Blow, pool: readonly number[], answers: (() => void)[]): void {
  const { side } = blow;
  if (!blow.canSustain || blow.hits === 0) return;
  const from = undamaged(battle, side);
  const able = pool.filter((unit) => from[unit]);
  if (able.length === 0) return;

  const each = hitsPerSustain(battle, side);
  const player = playerOf(battle, side);
  const order = sustainOrder(player, able);
  const count = Math.ceil(blow.hits / each);
  const chosen = chooseUnits(battle, side, { kind: "sustain", from, order, count, optional: true });
  const hits = Math.min(blow.hits, each * sum(chosen));
  if (hits === 0) return;

  const [force, first] = [forceOf(battle, side), firstSlot(battle, side)];
  // Marks that no rule will read would only multiply the states that the odds go through.
  const marks = battle.round > 0 && repairsTheRested(player);
  for (const unit of order) {
    add(force.damaged, first + unit, at(chosen, unit));
    if (marks) add(force.sustained, first + unit, at(chosen, unit));
  }
  blow.hits -= hits;
  battle.clerk?.note(battle, side, { type: "sustain", units: named(battle.setup, chosen), hits });
  for (const clause of answersTo(battle, side, "after_sustain", blow)) {
    if (play(battle, side, clause)) answers.push(() => produceHits(battle, side, clause));
  }
  strikeSustainers(battle, blow, pool, chosen);
}

export function canDestroy(battle: Battle, victim: Side, clause: Clause, unit: number): boolean {
  return at(clause.covers, unit) && !at(playerOf(battle, victim).stats, unit).immune_to?.includes(clause.source);
}

/** The enemy is asked once for each unit that sustained, from the last in the order of losses. */
function strikeSustainers(battle: Battle, blow: Blow, pool: readonly number[], sustainers: number[]): void {
  const { side } = blow;
  const enemy = across(side);
  for (const clause of readyAt(battle, enemy, "after_enemy_sustain", blow.kind)) {
    for (const unit of pool.toReversed().filter((it) => canDestroy(battle, side, clause, it))) {
      for (let left = at(sustainers, unit); left > 0; left--) {
        if (!play(battle, enemy, clause, () => true, battle.setup.tables.units[unit])) continue;
        lose(battle, side, noUnits(battle.setup).with(unit, 1), "effect", clause.source);
        add(sustainers, unit, -1);
        add(blow.lost, unit, 1);
      }
    }
  }
}

function assign(battle: Battle, blow: Blow, order: readonly number[]): void {
  if (blow.hits === 0) return;
  const { side } = blow;
  const lost = chooseUnits(battle, side, { kind: "assign_hits", from: here(battle, side), order, count: blow.hits });
  lose(battle, side, lost, "hits");
  for (const unit of order) add(blow.lost, unit, lost[unit] as number);
  blow.hits -= sum(lost);
}

function finishOff(battle: Battle, { side, kind, lost }: Blow): void {
  for (const clause of actingOn(battle, across(side), (it) => it.finish_off && it.rolls?.includes(kind))) {
    const mask = covered(battle.setup.tables, clause.finish_off);
    if (!lost.some((count, unit) => count > 0 && mask[unit])) continue;
    const rest = here(battle, side).map((count, unit) => (mask[unit] ? count : 0));
    lose(battle, side, rest, "effect", clause.source);
  }
}

/** Within a type, those that sustained in this round go first, since they cannot be repaired; then the other damaged. */
export function lose(battle: Battle, side: Side, units: readonly number[], cause: LossCause, source?: string): void {
  const { count, damaged, sustained } = forceOf(battle, side);
  const first = firstSlot(battle, side);
  for (let unit = 0; unit < units.length; unit++) {
    const lost = units[unit];
    if (!lost) continue;
    const slot = first + unit;
    add(count, slot, -lost);
    damaged[slot] = Math.max(0, at(damaged, slot) - lost);
    sustained[slot] = Math.max(0, at(sustained, slot) - lost);
  }
  if (battle.clerk && sum(units) > 0) {
    battle.clerk.note(battle, side, { type: "loss", units: named(battle.setup, units), cause, ...sourced(source) });
  }
}

/** The window after a side loses units in combat. A roll is made at the best value among them. */
function avenge(battle: Battle, blow: Pick<Blow, "side" | "lost" | "kind" | "cause">): void {
  if (battle.round === 0) return;
  const { side, lost } = blow;
  const { stats } = playerOf(battle, side);
  for (const clause of answersTo(battle, side, "after_loss", blow)) {
    if (sum(lost) === 0 || !stands(battle, across(side)) || !play(battle, side, clause)) continue;
    const { faces } = battle.setup.tables.rules;
    const value = Math.min(...stats.map(({ combat }, unit) => (lost[unit] && combat?.value) || faces + 1));
    const { count = 0, rolled } = clause.destroy ?? {};
    const groups = [groupOf(undefined, clause.source, value, count, [])];
    const successes = rolled ? fire(battle, side, { kind: "effect", faces, groups, multipliers: [] }) : count;
    destroy(battle, side, clause, successes);
    produceHits(battle, side, clause);
  }
}

/** The enemy of `side` destroys units of its own choice, and cannot sustain. */
export function destroy(battle: Battle, side: Side, clause: Clause, count: number): void {
  const victim = across(side);
  const { source } = clause;
  const order = lineOf(battle, victim).filter((unit) => canDestroy(battle, victim, clause, unit));
  const lost = chooseUnits(battle, victim, { kind: "destroy", source, from: here(battle, victim), order, count });
  lose(battle, victim, lost, "effect", source);
  avenge(battle, { side: victim, lost, kind: "combat", cause: clause });
}

export function produceHits(battle: Battle, side: Side, cause: Clause): void {
  const { produce_hits: made, covers, source } = cause;
  const victim = across(side);
  if (!made || !stands(battle, victim)) return;
  battle.clerk?.note(battle, side, { type: "produce", source, hits: made.hits });
  const line = lineOf(battle, victim).filter((unit) => covers[unit]);
  function strike(hits: number, pool: readonly number[], canSustain: boolean): void {
    land(battle, [
      { side: victim, kind: "combat", hits, pools: [pool], canSustain, lost: noUnits(battle.setup), cause },
    ]);
  }
  if (made.assigned_by === "enemy") {
    strike(made.hits, line, true);
    return;
  }
  for (let hit = 0; hit < made.hits; hit++) {
    // Within a type it goes to a damaged unit, and by default to the dearest type that has one that cannot sustain it.
    const [from, armoured] = [here(battle, victim), undamaged(battle, victim)];
    const canSustain = (unit: number) => at(armoured, unit) === at(from, unit);
    const order = line.toReversed().sort((a, b) => Number(canSustain(a)) - Number(canSustain(b)));
    const aimed = chooseUnits(battle, side, { kind: "assign_hits", source, from, order, count: 1 }).indexOf(1);
    if (aimed >= 0) strike(1, [aimed], canSustain(aimed));
  }
}
