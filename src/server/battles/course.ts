// A battle's course, from the challenge on. Each function changes a battle that its turn holds, and saves nothing.
import { fail } from "../../core/errors.js";
import { oneOf } from "../../core/input/fields.js";
import type { Mapping } from "../../core/json.js";
import { at } from "../../core/lists.js";
import type { Role } from "../../core/roles.js";
import { loadRules } from "../../engine/load.js";
import type { Scenario } from "../../engine/models.js";
import { startBattle } from "../../engine/rounds.js";
import { rulesetFor } from "../history/export.js";
import { named } from "../http/fields.js";
import { newId } from "../ids.js";
import { refuse } from "../problem.js";
import { SECOND_MS } from "../time.js";
import { realmOf, type Turn } from "../turn/turn.js";
import { keepDice, newSeed, seedHash, takeDefault } from "./dice.js";
import { end } from "./ending.js";
import { tellBoth } from "./events.js";
import { fightDueRounds, keepFleet, orderRetreat } from "./fleet.js";
import { asSide, readSide } from "./sides.js";
import type { Battle, Terms } from "./tables.js";

export interface Challenge {
  opponent_id: string;
  rules: string;
  side: Mapping;
  budget?: number | undefined;
  place?: NonNullable<Terms["place"]> | undefined;
}

/** The turn must hold both players: the challenger for the count, and the opponent against being deleted meanwhile. */
export async function challenge(turn: Turn, attacker_id: string, written: Challenge): Promise<Battle> {
  const { hosted } = turn.world;
  if (written.opponent_id === attacker_id) fail("invalid_value", ["opponent_id"], "must be another player");
  const defender_id = realmOf(turn, written.opponent_id, "opponent_id").id;
  if (hosted.rules.length === 0) refuse("not_found", "This world hosts no battles.", "rules");
  const names = hosted.rules.map(({ name }) => name);
  const rules = at(hosted.rules, names.indexOf(named("rules", oneOf(names, "hosted ruleset"), written.rules)));
  const model = rules.model === "dice" ? "dice" : "fleet";
  if (written.place && model !== "dice")
    fail("invalid_value", ["place"], `is for dice battles, unlike ${rules.name}'s`);
  const terms: Terms = {
    rules: { name: rules.name, model, hash: rules.hash },
    budget: written.budget ?? null,
    place: model === "dice" ? (written.place ?? "space") : null,
  };
  const sides = { attacker: readSide(rules, terms, written.side) };
  await checkRoom(turn, attacker_id);
  const battle: Battle = {
    ...{ id: newId(), attacker_id, defender_id, terms, sides, status: "challenged", resigned: [], round: 0 },
    ...{ created_at: turn.now, due_at: turn.now + hosted.challenge_seconds * SECOND_MS },
    ...{ seed: null, waiting_for: null, result: null, started_at: null, ended_at: null, state: null, report: null },
  };
  tellBoth(turn, battle, "battle_challenged", { attacker_id, defender_id });
  return battle;
}

async function checkRoom({ db, world, now }: Turn, player: string): Promise<void> {
  const { open } = await db
    .selectFrom("battles")
    .select(({ fn }) => fn.countAll<number>().as("open"))
    .where("attacker_id", "=", player)
    .where("ended_at", "is", null)
    .where((where) => where("status", "=", "active").or("due_at", ">", now))
    .executeTakeFirstOrThrow();
  const most = world.hosted.open_per_player;
  if (open >= most) refuse("full", `You have ${most} unfinished battles of your own making, which is the limit.`);
}

/** It is fought under the ruleset of the challenge, whatever has been patched since. */
export async function accept(turn: Turn, battle: Battle, written: Mapping): Promise<void> {
  const { terms } = battle;
  const rules = loadRules(await rulesetFor(turn.db, terms.rules));
  battle.sides = { ...battle.sides, defender: readSide(rules, terms, written) };
  battle.seed = terms.rules.model === "dice" ? newSeed() : null;
  battle.status = "active";
  battle.started_at = turn.now;
  const scenario = { rules, ...battle.sides, ...(battle.seed && { seed: battle.seed, place: terms.place }) };
  const state = asSide("defender", () => startBattle(scenario as Scenario));
  tellBoth(turn, battle, "battle_started", { seed_hash: seedHash(battle.seed) });
  if (state.model === "dice") keepDice(turn, battle, state);
  else keepFleet(turn, battle, state);
}

export const isDue = ({ due_at }: Pick<Battle, "due_at">, now: number): boolean => due_at !== null && due_at <= now;

/** Does what has fallen due. It comes before whatever a player asks, so that nothing late acts on the past. */
export function catchUp(turn: Turn, battle: Battle): void {
  if (!isDue(battle, turn.now)) return;
  const { state, due_at } = battle;
  if (!state) end(turn, battle, "expired", due_at ?? turn.now);
  else if (state.model === "dice") takeDefault(turn, battle, state);
  else fightDueRounds(turn, battle, state);
  for (const role of battle.resigned)
    if (battle.state?.model === "fleet") orderRetreat(turn, battle, battle.state, role);
}

/**
 * The side retreats as soon as its rules let it, and nothing waits for it again. So the battle still ends in a report.
 * This only notes it, and leaves the rest to `catchUp`.
 */
export function resign(turn: Turn, battle: Battle, role: Role): void {
  if (battle.resigned.includes(role)) return;
  battle.resigned = [...battle.resigned, role];
  if (battle.terms.rules.model === "fleet" || battle.waiting_for === role) battle.due_at = turn.now;
  tellBoth(turn, battle, "battle_resigned", { role });
}
