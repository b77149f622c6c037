// What a player can tell an army to do.
import { fail } from "../../core/errors.js";
import type { Mapping } from "../../core/json.js";
import { attack } from "../attacks/fight.js";
import { atHand, inTheField, type Muster, type Side } from "../attacks/sides.js";
import { type Aim, homeTarget, isNpc, placeOf, targetAt } from "../attacks/targets.js";
import type { Mission } from "../database/tables.js";
import { membersOf } from "../diplomacy/members.js";
import { areAllies, barOn, checkHostility } from "../diplomacy/standing.js";
import { newId } from "../ids.js";
import { negated, post } from "../ledger/post.js";
import { refuse } from "../problem.js";
import { iso, SECOND_MS } from "../time.js";
import { need } from "../turn/cast.js";
import type { Army, Npc, Realm, Turn } from "../turn/turn.js";
import { depart } from "./arrivals.js";
import { turnHome } from "./homeward.js";
import { tellOf } from "./news.js";
import { isFriendly } from "./review.js";
import { armiesOf, besiegerOf, columnOf, ownerOf, reach } from "./roster.js";
import { tileOf, travelMs } from "./travel.js";

export interface March extends Aim, Muster {
  mission: Mission;
  rally_seconds?: number | undefined;
}

/** What is wrong with a march whatever the state of the game. */
export function checkMarch({ world }: Turn, { mission, target_type, rally_seconds, heroes, stance }: March): void {
  if (target_type === "npc" && mission !== "attack") fail("invalid_value", ["mission"], "must be attack, for an NPC");
  const most = world.war.marches.longest_rally_seconds;
  if ((rally_seconds ?? 0) > most) fail("limit_exceeded", ["rally_seconds"], `may be up to ${most}`);
  if (mission !== "reinforce") return;
  if (rally_seconds !== undefined)
    fail("invalid_value", ["rally_seconds"], "is not for reinforcements, which go alone");
  if (heroes?.length || stance !== undefined)
    fail(
      "invalid_value",
      [heroes?.length ? "heroes" : "stance"],
      "is not for reinforcements, who fight under their host's",
    );
}

/** Refuses a mission that this player may not take on. One that is aimed at a player ends their own protection. */
function undertake(turn: Turn, realm: Realm, mission: Mission, place: Realm | Npc): void {
  const most = turn.world.war.marches.armies_per_player;
  if (armiesOf(turn, realm).length >= most) refuse("full", `You may have ${most} armies away at once.`);
  if (isNpc(place)) return;
  if (!isFriendly({ mission })) checkHostility(turn, realm, place, mission === "siege" ? "siege" : "march");
  else if (!areAllies(realm, place)) refuse("not_allied", `${place.name} is not your ally.`, "target_id");
  if (mission === "relieve") {
    const besieger = besiegerOf(turn, place) ?? refuse("wrong_state", `${place.name} is not besieged.`, "target_id");
    const barred = barOn(turn, realm, ownerOf(turn, besieger));
    if (barred) throw barred;
  }
  if (mission !== "reinforce") realm.unprotected = true;
}

type Plan = Pick<Army, "mission" | "leader_id"> & { place: Realm | Npc; departure: number };

/** An army as it gathers at home. */
export function planned({ world }: Turn, side: Side, { mission, leader_id, place, departure }: Plan): Army {
  const { realm, units } = side.troops[0];
  const [from, to] = [tileOf(realm), tileOf(place)];
  const leads = mission !== "reinforce" && leader_id === null;
  return {
    ...{ id: newId(), player_id: realm.id, mission, state: "gathering", leader_id, units, resources: {} },
    ...{ target_type: isNpc(place) ? "npc" : "player", target_id: place.id },
    ...(leads ? { heroes: [...side.heroes], stance: side.stance } : { heroes: [], stance: null }),
    leg: { from, to, starts_at: departure, ends_at: departure + travelMs(world, units, from, to) },
    due_at: leader_id === null ? departure : null,
  };
}

function raise(turn: Turn, side: Side, plan: Plan): Army {
  const { realm, units } = side.troops[0];
  undertake(turn, realm, plan.mission, plan.place);
  const army = { ...planned(turn, side, plan), units: {} };
  turn.armies.set(army.id, army);
  post(turn, realm, { reason: "march", ref: army.id, units: negated(units) });
  post(turn, army, { reason: "march", ref: army.id, units });
  return army;
}

export async function send(turn: Turn, realm: Realm, march: March): Promise<Army> {
  checkMarch(turn, march);
  const { mission, rally_seconds } = march;
  const [side, place] = [atHand(turn, realm, march), placeOf(turn, realm.id, march)];
  const departure = turn.now + (rally_seconds ?? 0) * SECOND_MS;
  const army = raise(turn, side, { mission, leader_id: null, place, departure });
  // Refuses an NPC that will still be defeated when the army gets there.
  if (isNpc(place)) targetAt(turn, place, army.leg.ends_at);
  if (rally_seconds === undefined) depart(turn, army);
  else {
    const alliance = realm.alliance_id ?? refuse("not_allied", "A rally needs an alliance.", "rally_seconds");
    const hearers = (await membersOf(turn.db, alliance)).map(({ id }) => id);
    tellOf(turn, army, "rally_called", { departs_at: iso(departure) }, hearers);
  }
  return army;
}

/** The army that a path names, with its owner in the turn. Undefined once it is home. */
export async function armyNamed(turn: Turn, id: string): Promise<Army | undefined> {
  const found =
    turn.armies.get(id) ??
    (await turn.db.selectFrom("armies").select("player_id").where("id", "=", id).executeTakeFirst());
  if (found) reach(turn, found.player_id);
  return turn.armies.get(id);
}

export const noSuchArmy = (): never => refuse("not_found", "You have no such army away from home.", "id");

/** The player or the NPC that an army is aimed at. */
export function destinationOf(turn: Turn, { target_type, target_id }: Army): Realm | Npc {
  need(turn, target_type === "npc" ? { npcs: [target_id] } : { players: [target_id] });
  const place = target_type === "npc" ? turn.npcs.get(target_id) : turn.realms.get(target_id);
  return place ?? refuse("target_unavailable", "That army's target is gone.", "id");
}

export async function join(turn: Turn, realm: Realm, id: string, units: Mapping): Promise<Army> {
  const leader = await armyNamed(turn, id);
  const isOurs = leader && (leader.player_id === realm.id || areAllies(realm, ownerOf(turn, leader)));
  if (!leader || !isOurs || leader.leader_id !== null) refuse("not_found", "Your alliance has no such rally.", "id");
  if (leader.state !== "gathering") refuse("wrong_state", "That army has left already.", "id");
  if (columnOf(turn, leader).some(({ player_id }) => player_id === realm.id))
    refuse("already_exists", "You have an army in that rally already.", "id");
  const place = destinationOf(turn, leader);
  if (place === realm) refuse("wrong_state", "That rally comes to your own home. Sally out instead.", "id");
  const plan = { mission: leader.mission, leader_id: leader.id, place, departure: leader.leg.starts_at };
  const army = raise(turn, atHand(turn, realm, { units, heroes: [] }), plan);
  tellOf(turn, army, "rally_joined", { leader_id: leader.id }, [realm.id, leader.player_id]);
  return army;
}

/** An owner calls an army home, or a host sends a reinforcement away. */
export function recall(turn: Turn, realm: Realm, id: string): Army {
  const army = turn.armies.get(id);
  const isHost = army?.state === "stationed" && army.target_id === realm.id;
  if (!army || (army.player_id !== realm.id && !isHost)) return noSuchArmy();
  if (army.state === "returning") refuse("wrong_state", "That army is on its way home already.", "id");
  turnHome(turn, army, "recalled", "leader_left");
  return army;
}

/** It ends the siege, won or lost. */
export function assault(turn: Turn, realm: Realm, id: string, ifUnchanged?: string) {
  const army = turn.armies.get(id);
  if (army?.player_id !== realm.id) return noSuchArmy();
  if (army.state !== "besieging" || army.leader_id !== null)
    refuse("wrong_state", "Only the army that leads a siege can assault.", "id");
  const besieged = destinationOf(turn, army) as Realm;
  const barred = barOn(turn, realm, besieged);
  if (barred) throw barred;
  const figures = attack(turn, "assault", inTheField(turn, army), homeTarget(turn, besieged), ifUnchanged);
  turnHome(turn, army, figures.result === "victory" ? "done" : "beaten");
  return figures;
}
