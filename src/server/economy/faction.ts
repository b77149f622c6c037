import { entry } from "../../core/lists.js";
import type { Holding, Realm, Turn } from "../turn/turn.js";
import type { WorldPlan } from "../world/read.js";

/** What the database's trigger gives a player of this faction. */
export const factionHoldings = ({ rules }: WorldPlan, faction: string | null): Holding[] =>
  faction === null
    ? []
    : [{ source: "faction", key: faction, expires_at: null, modifiers: entry(rules.factions, faction).modifiers }];

export async function changeFaction({ db, world, now }: Turn, realm: Realm, faction: string): Promise<void> {
  if (faction === realm.faction) return;
  const change = { faction, faction_changed_at: realm.faction === null ? null : now };
  await db.updateTable("players").set(change).where("id", "=", realm.id).execute();
  const others = realm.holdings.filter(({ source }) => source !== "faction");
  Object.assign(realm, change, { holdings: [...factionHoldings(world, faction), ...others] });
}
