// Making a world file the world: on a first start, and as a patch on a live one.
import { sql } from "kysely";
import { quote } from "../../core/errors.js";
import { sortedJson } from "../../core/json.js";
import { approximate } from "../../core/numbers/written.js";
import { lock } from "../database/locks.js";
import type { Db } from "../database/tables.js";
import { storeCatalogue } from "../economy/modifiers.js";
import { closeProduction } from "../economy/production.js";
import { restockRegions } from "../map/regions.js";
import { refuse } from "../problem.js";
import { gameTime } from "../time.js";
import { readWorld, type WorldPlan } from "./read.js";
import { storedWorld, type World } from "./store.js";

/** Makes the new world's document from the stored one's, which is undefined in a new database. */
export type Revision = (stored: unknown) => unknown;

const productionOf = ({ economy }: WorldPlan) => sortedJson([economy.production_per_hour, economy.accumulator_hours]);

/** It waits for the turns in progress and holds new ones back, so none of them sees half a patch. */
export async function adopt(transaction: Db, revise: Revision, clock: () => number): Promise<World> {
  await lock(transaction, "world");
  const old = await storedWorld(transaction);
  const plan = readWorld(await revise(old?.source));
  await storeRulesets(transaction, plan);
  await storeCatalogue(transaction, plan);
  const source = JSON.stringify(plan.source);
  if (old && source === JSON.stringify(old.source)) return old;

  if (old) await checkPatch(transaction, old, plan);
  if (old && sortedJson(old.map.npcs) !== sortedJson(plan.map.npcs)) await restockRegions(transaction, plan.map);
  const realAt = clock();
  const gameAt = old ? gameTime(old.clock, realAt) : realAt;
  if (old && productionOf(old) !== productionOf(plan)) await closeProduction(transaction, old.economy, gameAt);
  const version = (old?.version ?? 0) + 1;
  await transaction.insertInto("worlds").values({ version, source, real_at: realAt, game_at: gameAt }).execute();
  return { ...plan, version, clock: { realAt, gameAt, speed: approximate(plan.settings.clock_speed) } };
}

/** None is ever removed, so every report still verifies. What is not hashed, such as `meta`, is brought up to date. */
async function storeRulesets(db: Db, { rules, pvpRules, hosted }: WorldPlan): Promise<void> {
  const byHash = new Map([...hosted.rules, pvpRules, rules].map((ruleset) => [ruleset.hash, ruleset]));
  await db
    .insertInto("rulesets")
    .values([...byHash].map(([hash, ruleset]) => ({ hash, ruleset: JSON.stringify(ruleset) })))
    .onConflict((on) => on.column("hash").doUpdateSet({ ruleset: sql`excluded.ruleset` }))
    .execute();
}

/** For each thing that players can own: its names in a world, and the players who own one. */
const POSSESSIONS = [
  {
    noun: "unit",
    names: ({ rules }: WorldPlan) => rules.unit_order,
    owners: (unit: string) =>
      sql`select id from casus.players where units ? ${unit} or training @> ${JSON.stringify([{ unit }])}
        union select player_id from casus.armies where units ? ${unit}`,
  },
  {
    noun: "resource",
    names: ({ rules }: WorldPlan) => rules.resources,
    owners: (resource: string) => sql`select id from casus.players where resources ? ${resource}
      union select player_id from casus.armies where resources ? ${resource}`,
  },
  {
    noun: "hero",
    names: ({ rules }: WorldPlan) => Object.keys(rules.heroes),
    owners: (hero: string) =>
      sql`select id from casus.players where heroes ? ${hero} or works @> ${JSON.stringify([{ hero }])}`,
  },
  {
    noun: "faction",
    names: ({ rules }: WorldPlan) => Object.keys(rules.factions),
    owners: (faction: string) => sql`select id from casus.players where faction = ${faction}`,
  },
];

async function checkPatch(db: Db, old: WorldPlan, plan: WorldPlan): Promise<void> {
  for (const { noun, names, owners } of POSSESSIONS) {
    for (const name of names(old).filter((known) => !names(plan).includes(known))) {
      const { rows } = await sql<{ count: number }>`select count(*) from (${owners(name)}) owners`.execute(db);
      const count = rows[0]?.count ?? 0;
      const who = count === 1 ? "1 player has" : `${count} players have`;
      if (count > 0) refuse("patch_refused", `The patch drops the ${noun} ${quote(name)}, which ${who}.`, "rules");
    }
  }
  const moved = (["seed", "region_size"] as const).find((key) => old.map[key] !== plan.map[key]);
  if (moved && (await db.selectFrom("regions").select("id").limit(1).executeTakeFirst()))
    refuse("patch_refused", `The map's ${moved} cannot change once players live on it.`, `map.${moved}`);
}
