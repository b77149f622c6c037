// Previews of marches: when an army would get there, and what it would meet if nothing changed but the weather.
import * as z from "zod";
import type { Target } from "../attacks/fight.js";
import { foresee, previewView } from "../attacks/shapes.js";
import { inTheField, mustered } from "../attacks/sides.js";
import { campTarget, isNpc, placeOf, targetAt } from "../attacks/targets.js";
import { areAllies } from "../diplomacy/standing.js";
import { instant } from "../http/fields.js";
import { conditionsAt } from "../map/ground.js";
import { refuse } from "../problem.js";
import { iso, SECOND_MS } from "../time.js";
import type { Army, Npc, Realm, Turn } from "../turn/turn.js";
import { arrivalOf } from "./arrivals.js";
import { armyNamed, checkMarch, destinationOf, type March, noSuchArmy, planned } from "./orders.js";
import { besiegerOf, columnOf, ownerOf } from "./roster.js";
import { wearBy } from "./sieges.js";

export const outlookView = z.object({
  arrives_at: instant.describe("For an army that is there already, now."),
  terrain: z.string().nullable(),
  weather: z.string().nullable().describe("On arrival."),
  wear_per_interval: z.number().describe("What it would do to walls in a siege."),
  fight: previewView
    .nullable()
    .describe("For a siege, its assault. Null where there would be no fight, or the enemy is unknown."),
});
export type OutlookView = z.infer<typeof outlookView>;

function enemyAt(turn: Turn, { mission }: Army, place: Realm | Npc, time: number): Target | undefined {
  if (mission === "attack" || mission === "siege") return targetAt(turn, place, time);
  const besieger = mission === "relieve" && !isNpc(place) ? besiegerOf(turn, place) : undefined;
  return besieger && campTarget(turn, besieger);
}

async function outlookOf(turn: Turn, viewer: Realm, leader: Army, place: Realm | Npc): Promise<OutlookView> {
  const { map, rules } = turn.world;
  const column = columnOf(turn, leader);
  const { starts_at, ends_at } = leader.leg;
  const time = Math.max(turn.now, leader.state === "gathering" ? arrivalOf(turn, column, starts_at) : ends_at);
  const target = enemyAt(turn, leader, place, time);
  const { terrain = null, weather = null } = { ...rules.defaults, ...conditionsAt(map, place, time) };
  const fight = (target && (await foresee(turn, viewer.id, inTheField(turn, leader), target, time))) ?? null;
  return { arrives_at: iso(time), terrain, weather, wear_per_interval: wearBy(turn.world, column), fight };
}

/** Of a march that has not been sent. */
export function marchOutlook(turn: Turn, realm: Realm, march: March): Promise<OutlookView> {
  checkMarch(turn, march);
  const place = placeOf(turn, realm.id, march);
  const departure = turn.now + (march.rally_seconds ?? 0) * SECOND_MS;
  const army = planned(turn, mustered(turn, realm, march), {
    mission: march.mission,
    leader_id: null,
    place,
    departure,
  });
  return outlookOf(turn, realm, army, place);
}

/** Of one's own army with all its rally, or of a rally that one could join. */
export async function armyOutlook(turn: Turn, realm: Realm, id: string): Promise<OutlookView> {
  const army = (await armyNamed(turn, id)) ?? noSuchArmy();
  const leader = (army.leader_id !== null && (await armyNamed(turn, army.leader_id))) || army;
  const isOpen = leader.state === "gathering" && areAllies(realm, ownerOf(turn, leader));
  if (!isOpen && !columnOf(turn, leader).some(({ player_id }) => player_id === realm.id)) noSuchArmy();
  if (leader.state === "returning") refuse("wrong_state", "That army is on its way home.", "id");
  return outlookOf(turn, realm, leader, destinationOf(turn, leader));
}
