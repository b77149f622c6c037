import { approximate } from "../../../core/numbers/written.js";
import { announceRetreat } from "../../../core/roles.js";
import { across, type Battle, forceOf, isContested, NOBODY, playerOf, type Side } from "../battle.js";
import { chooseOne, confirm, sourced } from "../choices.js";
import { removeStranded } from "./capacity.js";

type Way = "retreat" | "effect";

/** Undefined where the scenario lists no systems, and so takes a destination for granted. */
function destinations(battle: Battle, side: Side, way: Way): string[] | undefined {
  return playerOf(battle, side)
    .retreat?.adjacent?.filter((it) => !it.enemy_ships && !it.anomaly && (it.friendly || way === "effect"))
    .map(({ name }) => name);
}

export const canLeave = (battle: Battle, side: Side, way: Way): boolean =>
  destinations(battle, side, way)?.length !== 0;

/** Float sums differ in their last digits, and odds that equal the figure are not under it. */
const ROUNDING = 1e-12;

/** What a side's plan of retreat says now; undefined if it has none. */
export function wantsToLeave(battle: Battle, side: Side): boolean | undefined {
  if (battle.action.toTheDeath) return false;
  const { round, odds_below: figure } = playerOf(battle, side).retreat ?? {};
  if (round === undefined && figure === undefined) return undefined;
  if (round !== undefined && battle.round >= round) return true;
  return figure !== undefined && battle.fate.outlook(battle, side) < approximate(figure) - ROUNDING;
}

export function announceRetreats(battle: Battle, attacker: Side): void {
  const sides = { attacker, defender: across(attacker) };
  const role = announceRetreat((asked) => {
    const side = sides[asked];
    const byPlan = () => wantsToLeave(battle, side) ?? false;
    return canLeave(battle, side, "retreat") && confirm(battle, side, "announce_retreat", byPlan);
  });
  battle.announced = role ? sides[role].who : NOBODY;
}

/** An announced retreat is compulsory, unless one side has no ships left. */
export function retreat(battle: Battle, attacker: Side): void {
  const { announced } = battle;
  battle.announced = NOBODY;
  if (announced === NOBODY || !isContested(battle, attacker)) return;
  leave(battle, announced === attacker.who ? attacker : across(attacker));
}

/** Takes a side's ships out of the system: by a retreat, or by the effect `source`. */
export function leave(battle: Battle, side: Side, source?: string): void {
  const options = [...new Set(destinations(battle, side, source === undefined ? "retreat" : "effect"))];
  const to = options[chooseOne(battle, side, "destination", options)];
  removeStranded(battle, side, true);
  forceOf(battle, side).presence = source === undefined ? "retreated" : "withdrew";
  battle.clerk?.note(battle, side, { type: "retreat", ...(to !== undefined && { to }), ...sourced(source) });
}
