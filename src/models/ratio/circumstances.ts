// What covers a whole side: terrain, weather, walls, its stance and heroes, and the enemy's.
import { fail } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { entry } from "../../core/lists.js";
import { scale } from "../../core/numbers/fraction.js";
import { exact, type Written, write } from "../../core/numbers/written.js";
import { type ByRole, byRole, enemyOf, type Role } from "../../core/roles.js";
import type { Cancellation, LossStep, Source } from "./report.js";
import type { Condition, RatioRules, Tactic } from "./ruleset.js";
import type { RatioScenario } from "./scenario.js";
import { type Applied, applying } from "./strength.js";
import type { Tables } from "./tables.js";

interface Active<Effect> {
  readonly source: Source;
  readonly name: string;
  readonly effect: Effect;
}

export interface Circumstances {
  readonly role: Role;
  readonly own: readonly Active<Condition>[];
  readonly enemy: readonly Active<Tactic>[];
  readonly walls: number;
  readonly heroesRemoved: readonly Cancellation[];
  /** The enemy's hero or stance that switches this side's faction bonuses off. */
  readonly factionCancelledBy: string | undefined;
}

export function circumstancesOf(rules: RatioRules, scenario: RatioScenario): ByRole<Circumstances> {
  const conditions = [
    ...active("terrain", rules.terrains, scenario.terrain ?? rules.defaults.terrain),
    ...active("weather", rules.weathers, scenario.weather ?? rules.defaults.weather),
  ];
  // Both sides strike from their full lists, so at the same moment.
  const removed = byRole((role) => heroesRemoved(rules, scenario, role));
  const tactics = byRole((role) => {
    const { stance = rules.defaults.stance, heroes = [] } = scenario[role];
    const list: Active<Tactic>[] = active("stance", rules.stances, stance);
    for (const hero of heroes) {
      if (!removed[role].some(({ name }) => name === hero)) list.push(...active("hero", rules.heroes, hero));
    }
    return list;
  });
  return byRole((role) => ({
    role,
    own: [...conditions, ...tactics[role]],
    enemy: tactics[enemyOf(role)],
    walls: role === "defender" ? (scenario.defender.walls ?? 0) : 0,
    heroesRemoved: removed[role],
    factionCancelledBy: tactics[enemyOf(role)].find(({ effect }) => effect.cancels_enemy_faction)?.name,
  }));
}

function active<Effect>(source: Source, table: Record<string, Effect>, name: string | undefined): Active<Effect>[] {
  return name === undefined ? [] : [{ source, name, effect: entry(table, name) }];
}

function heroesRemoved(rules: RatioRules, scenario: RatioScenario, side: Role): Cancellation[] {
  const removed: Cancellation[] = [];
  const isThere = (hero: string) => scenario[side].heroes?.includes(hero) && !removed.some(({ name }) => name === hero);
  for (const by of scenario[enemyOf(side)].heroes ?? []) {
    const name = entry(rules.heroes, by).removes_enemy_hero.find(isThere);
    if (name !== undefined) removed.push({ side, kind: "hero", name, by });
  }
  return removed;
}

/** Equal for circumstances that give equal modifiers. No name holds a space. */
export function keyOf({ role, own, enemy, walls }: Circumstances): string {
  let key = `${role} ${walls}`;
  for (const { source, name, effect } of own) if (effect.modifiers.length > 0) key += ` ${source} ${name}`;
  for (const { source, name, effect } of enemy)
    if (effect.enemy_modifiers.length > 0) key += ` enemy_${source} ${name}`;
  return key;
}

export function sideModifiers(tables: Tables, { role, own, enemy, walls }: Circumstances): Applied[] {
  const modifiers = [
    ...wallModifiers(tables, "walls", walls, tables.rules.walls?.bonus_per_level),
    ...own.flatMap(({ source, name, effect }) => applying(tables, role, effect.modifiers, source, name)),
    ...enemy.flatMap(({ name, effect }) => applying(tables, role, effect.enemy_modifiers, "enemy", name)),
  ];
  if (modifiers.length > LIMITS.modifiersPerSide) {
    fail("limit_exceeded", [role], `the ruleset gives this side more than ${LIMITS.modifiersPerSide} modifiers`);
  }
  return modifiers;
}

export function wallModifiers(
  tables: Tables,
  source: "walls" | "garrison",
  level: number,
  each: Written = 0,
): Applied[] {
  if (level === 0 || each === 0) return [];
  return applying(tables, "defender", [{ stat: "def", magnitude: write(scale(exact(each), level)) }], source);
}

export function lossMultipliers({ own }: Circumstances): LossStep["multipliers"] {
  return own
    .filter(({ effect }) => effect.loss_multiplier !== 1)
    .map(({ source, name, effect }) => ({ source, from: name, loss_multiplier: effect.loss_multiplier }));
}
