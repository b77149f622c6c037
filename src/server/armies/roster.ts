// Finding armies in a turn, and their owners. Lists are in order of id, which is the order that they were raised in.
import { compareText, sum } from "../../core/lists.js";
import { need } from "../turn/cast.js";
import type { Army, Realm, Turn } from "../turn/turn.js";

function armiesWhere({ armies }: Turn, test: (army: Army) => boolean): Army[] {
  const found: Army[] = [];
  for (const army of armies.values()) if (test(army)) found.push(army);
  return found.sort((a, b) => compareText(a.id, b.id));
}

export const armiesOf = (turn: Turn, { id }: Realm): Army[] => armiesWhere(turn, (army) => army.player_id === id);

/** An army and those that follow it. */
export const columnOf = (turn: Turn, leader: Army): Army[] => [
  leader,
  ...armiesWhere(turn, (army) => army.leader_id === leader.id),
];

/** Reinforcements and besiegers. */
export const standingAt = (turn: Turn, player: string): Army[] =>
  armiesWhere(turn, ({ target_id, state }) => target_id === player && (state === "stationed" || state === "besieging"));

export const guestsOf = (turn: Turn, { id }: Realm): Army[] =>
  standingAt(turn, id).filter(({ state }) => state === "stationed");

/** The army that leads the siege of a player's home. */
export const besiegerOf = (turn: Turn, { besieged_by }: Realm): Army | undefined =>
  besieged_by === null ? undefined : turn.armies.get(besieged_by);

export const awayCount = (turn: Turn, realm: Realm, unit: string): number =>
  sum(armiesOf(turn, realm).map(({ units }) => units[unit] ?? 0));

export function heroesAtHome(turn: Turn, realm: Realm): string[] {
  if (realm.heroes.length === 0) return [];
  const away = armiesOf(turn, realm).flatMap(({ heroes }) => heroes);
  return realm.heroes.filter((hero) => !away.includes(hero));
}

/** A player whom the turn did not set out to be about, and who may have been deleted. */
export function reach(turn: Turn, id: string): Realm | undefined {
  need(turn, { players: [id] });
  return turn.realms.get(id);
}

/** No army outlives its owner's account. */
export function ownerOf(turn: Turn, { id, player_id }: Army): Realm {
  const owner = reach(turn, player_id);
  if (!owner) throw new Error(`army ${id} has no owner`);
  return owner;
}

/** Asks for several owners at once, which saves starting over for each. */
export function needOwners(turn: Turn, armies: readonly Army[]): void {
  need(turn, { players: armies.map(({ player_id }) => player_id) });
}
