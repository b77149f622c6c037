// When friendships change, armies that no longer have any business where they are going turn home.
import { sql } from "kysely";
import { anyOf } from "../database/any-of.js";
import { areAllies, barOn } from "../diplomacy/standing.js";
import type { Homeward } from "../events/types.js";
import { need } from "../turn/cast.js";
import type { Army, Realm, Turn } from "../turn/turn.js";
import { comeHome, turnHome } from "./homeward.js";
import { armiesOf, ownerOf, reach } from "./roster.js";

export const isFriendly = ({ mission }: Pick<Army, "mission">): boolean =>
  mission === "reinforce" || mission === "relieve";

/** Why an army may not go on, if it may not. */
export function objectionTo(turn: Turn, army: Army): Homeward | undefined {
  const owner = ownerOf(turn, army);
  const leader = army.leader_id === null ? undefined : turn.armies.get(army.leader_id);
  if (leader && !areAllies(owner, ownerOf(turn, leader))) return "not_allied";
  if (army.target_type === "npc") return undefined;
  const target = reach(turn, army.target_id);
  if (!target) return "target_gone";
  if (isFriendly(army)) return areAllies(owner, target) ? undefined : "not_allied";
  return barOn(turn, owner, target)?.code as Homeward | undefined;
}

/** The armies that are out, and belong to some players, are aimed at them, or march in one rally with theirs. */
async function armiesAround(turn: Turn, players: readonly string[]): Promise<Army[]> {
  const out = turn.db
    .selectFrom("armies")
    .select(["id", "player_id", "target_type", "target_id"])
    .where("state", "<>", sql.lit("returning"));
  const theirs = out.where("player_id", "=", anyOf(players));
  const found = await theirs
    .union(out.where("target_id", "=", anyOf(players)))
    .union(out.where("leader_id", "in", theirs.clearSelect().select("id")))
    .union(out.where("id", "in", theirs.clearSelect().select("leader_id")))
    .orderBy("id")
    .execute();
  const targets = found.flatMap(({ target_type, target_id }) => (target_type === "player" ? [target_id] : []));
  need(turn, { players: [...found.map(({ player_id }) => player_id), ...targets] });
  return found.flatMap(({ id }) => turn.armies.get(id) ?? []);
}

/** For players whom the turn holds. */
export async function review(turn: Turn, players: readonly string[]): Promise<void> {
  for (const army of await armiesAround(turn, players)) {
    const reason = objectionTo(turn, army);
    if (reason) turnHome(turn, army, reason, "leader_left");
  }
}

/** For an account that is being deleted: its armies are home at once, and those aimed at it turn round. */
export async function abandonArmies(turn: Turn, realm: Realm): Promise<void> {
  for (const army of await armiesAround(turn, [realm.id])) {
    if (army.player_id === realm.id) turnHome(turn, army, "recalled", "leader_left");
    else if (army.target_id === realm.id) turnHome(turn, army, "target_gone");
  }
  for (const army of armiesOf(turn, realm)) comeHome(turn, army);
}
