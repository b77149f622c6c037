// Every army ends here, however its mission went: it turns home, and its units and plunder join its owner's.
import type { Homeward } from "../events/types.js";
import { fitting, negated, post } from "../ledger/post.js";
import { need } from "../turn/cast.js";
import type { Army, Turn } from "../turn/turn.js";
import { tellOf } from "./news.js";
import { columnOf, needOwners, ownerOf, reach } from "./roster.js";
import { tileAt, tileOf, travelMs } from "./travel.js";

const isEmpty = (counts: object) => Object.keys(counts).length === 0;

export function change(turn: Turn, army: Army, changes: Partial<Army>): void {
  turn.changes.armies.add(Object.assign(army, changes));
}

function remove(turn: Turn, army: Army): void {
  turn.armies.delete(army.id);
  turn.changes.armies.add(army);
}

/** Plunder that the stores have no room for is lost. */
export function comeHome(turn: Turn, army: Army): void {
  const owner = ownerOf(turn, army);
  const brought = { units: army.units, resources: fitting(owner, army.resources) };
  const cause = { reason: "return", ref: army.id } as const;
  post(turn, army, { ...cause, units: negated(army.units), resources: negated(army.resources) });
  post(turn, owner, { ...cause, ...brought });
  tellOf(turn, army, "army_returned", brought);
  remove(turn, army);
}

/** The walls keep the levels that still stand, and the top one is mended. */
function liftSiege(turn: Turn, army: Army, reason: Homeward): void {
  const besieged = reach(turn, army.target_id);
  if (besieged?.besieged_by !== army.id) return;
  Object.assign(besieged, { besieged_by: null, wall_damage: 0 });
  tellOf(turn, army, "siege_ended", { reason });
}

/** One that turns round on the road takes as long as it has been out. */
function msHome(turn: Turn, army: Army): number {
  if (army.state === "gathering") return 0;
  if (turn.now < army.leg.ends_at) return Math.max(0, turn.now - army.leg.starts_at);
  return travelMs(turn.world, army.units, army.leg.to, ownerOf(turn, army));
}

function leave(turn: Turn, army: Army, reason: Homeward): void {
  if (army.state === "besieging") liftSiege(turn, army, reason);
  if (isEmpty(army.units) && isEmpty(army.resources) && isEmpty(army.heroes)) {
    tellOf(turn, army, "army_lost", {});
    remove(turn, army);
    return;
  }
  tellOf(turn, army, "army_turned_home", { reason });
  const ends_at = turn.now + msHome(turn, army);
  const leg = { from: tileAt(army.leg, turn.now), to: tileOf(ownerOf(turn, army)), starts_at: turn.now, ends_at };
  change(turn, army, { state: "returning", leader_id: null, leg, due_at: ends_at });
  if (ends_at === turn.now) comeHome(turn, army);
}

/** Sends an army home from wherever it is, and its followers too. */
export function turnHome(turn: Turn, army: Army, reason: Homeward, followersReason = reason): void {
  if (army.state === "returning" || !turn.armies.has(army.id)) return;
  // The owner first: only then does the turn know the army's followers.
  ownerOf(turn, army);
  const column = columnOf(turn, army);
  needOwners(turn, column);
  if (army.state === "stationed") need(turn, { players: [army.target_id] });
  for (const each of column) leave(turn, each, each === army ? reason : followersReason);
}

/** After a fight, armies with no unit left do not stay where they stood. */
export function disbandFallen(turn: Turn, armies: readonly Army[]): void {
  for (const army of armies) if (isEmpty(army.units)) turnHome(turn, army, "beaten", "leader_left");
}
