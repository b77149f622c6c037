// Modifiers are rows. `modifiers` says what each faction, research, buff and grant gives; `active_modifiers` says who has it.
import { sortedJson } from "../../core/json.js";
import { compareText } from "../../core/lists.js";
import type { Modifier } from "../../core/modifiers.js";
import type { Role } from "../../core/roles.js";
import type { RatioParty } from "../../models/ratio/scenario.js";
import type { Db, ModifierSource } from "../database/tables.js";
import type { Holding, Realm, Turn } from "../turn/turn.js";
import type { WorldPlan } from "../world/read.js";

export async function storeModifiers(db: Db, { source, key, modifiers }: Omit<Holding, "expires_at">): Promise<void> {
  if (modifiers.length === 0) return;
  const rows = modifiers.map(({ name, stat, unit, magnitude, stacking = "additive", group, role }, position) => ({
    ...{ source, key, position, stat, stacking },
    name: name ?? null,
    unit: unit ?? null,
    magnitude: JSON.stringify(magnitude),
    group: group ?? null,
    role: role ?? null,
  }));
  await db.insertInto("modifiers").values(rows).execute();
}

/** What a research or a buff gives. Each modifier bears its name, unless it has one of its own. */
export function givenBy({ economy }: WorldPlan, source: "research" | "buff", key: string): Holding["modifiers"] {
  const { name = key, modifiers = [] } = (source === "buff" ? economy.buffs : economy.research)[key] ?? {};
  return modifiers.map((modifier) => ({ name, ...modifier }));
}

/** A patch rewrites these few rows, and no player's. */
export async function storeCatalogue(db: Db, plan: WorldPlan): Promise<void> {
  await db.deleteFrom("modifiers").where("source", "<>", "grant").execute();
  for (const [key, { modifiers }] of Object.entries(plan.rules.factions))
    await storeModifiers(db, { source: "faction", key, modifiers });
  for (const [source, table] of [["research", plan.economy.research] as const, ["buff", plan.economy.buffs] as const])
    for (const key of Object.keys(table))
      await storeModifiers(db, { source, key, modifiers: givenBy(plan, source, key) });
}

export const holdingOf = (realm: Realm, source: ModifierSource, key: string): Holding | undefined =>
  realm.holdings.find((holding) => holding.source === source && holding.key === key);

function note(turn: Turn, { id }: Realm, { source, key, expires_at }: Holding, held: boolean): void {
  turn.changes.holdings.set(`${id} ${source} ${key}`, { player_id: id, source, key, expires_at, held });
}

export function gain(turn: Turn, realm: Realm, holding: Holding): void {
  const old = holdingOf(realm, holding.source, holding.key);
  realm.holdings = [...realm.holdings.filter((other) => other !== old), holding];
  note(turn, realm, holding, true);
}

export function lose(turn: Turn, realm: Realm, holding: Holding): void {
  realm.holdings = realm.holdings.filter((other) => other !== holding);
  note(turn, realm, holding, false);
}

/**
 * A player's part of a scenario, less the army. Where the faction's rows are the ruleset's own, as the trigger keeps
 * them, the scenario names the faction in their place: a report then credits it, and a disruptor can cancel it.
 */
export function partyOf(world: WorldPlan, realm: Realm, role: Role): Omit<RatioParty, "units"> {
  const party: Omit<RatioParty, "units"> = {};
  const modifiers: Modifier[] = [];
  // In one order, however they were read or gained, since a preview's fingerprint covers it.
  const holdings = realm.holdings.toSorted((a, b) => compareText(a.source, b.source) || compareText(a.key, b.key));
  for (const { source, key, modifiers: rows } of holdings) {
    if (source === "faction" && sortedJson(rows) === sortedJson(world.rules.factions[key]?.modifiers)) {
      party.faction = key;
      continue;
    }
    for (const { role: only = role, ...modifier } of rows) {
      const stillExists = modifier.unit === undefined || world.modifierTargets.has(modifier.unit);
      if (only === role && stillExists) modifiers.push(modifier);
    }
  }
  return modifiers.length > 0 ? { ...party, modifiers } : party;
}
