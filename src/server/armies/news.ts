import type { AboutArmy, EventData } from "../events/types.js";
import { type Army, type Turn, tell } from "../turn/turn.js";

type ArmyEvent = { [Type in keyof EventData]: EventData[Type] extends AboutArmy ? Type : never }[keyof EventData];

/** An army is seen by the player that it is aimed at, from when it leaves until it turns home. */
export const isSeen = ({ target_type, state }: Army): boolean =>
  target_type === "player" && state !== "gathering" && state !== "returning";

/** Tells an army's owner and whoever sees it, unless others are named. */
export function tellOf<Type extends ArmyEvent>(
  turn: Turn,
  army: Army,
  type: Type,
  more: Omit<EventData[Type], keyof AboutArmy>,
  hearers: readonly string[] = isSeen(army) ? [army.player_id, army.target_id] : [army.player_id],
): void {
  const { id: army_id, player_id: owner_id, mission, target_type, target_id } = army;
  const data = { army_id, owner_id, mission, target_type, target_id, ...more } as EventData[Type];
  for (const hearer of hearers) tell(turn, hearer, type, data);
}
