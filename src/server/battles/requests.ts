// What every request to a battle goes through: whose battle it is, the clock, the allowance, and the answer.
import type { Role } from "../../core/roles.js";
import type { Context } from "../context.js";
import type { Call } from "../http/route.js";
import { Problem, refuse } from "../problem.js";
import { gameTime } from "../time.js";
import { command } from "../turn/command.js";
import { own, type Turn } from "../turn/turn.js";
import { allowance } from "./allowance.js";
import { haltBattle, settleBattle } from "./chore.js";
import { type Challenge, catchUp, challenge, isDue } from "./course.js";
import { type BattleView, namesIn, viewOf } from "./shapes.js";
import { findBattle, holdBattle, insertBattle, noSuchBattle, roleIn, saveBattle } from "./store.js";
import type { Battle } from "./tables.js";

const spend = allowance();

type PlayerCall<Params> = Call<Params, unknown, unknown, string>;
type Move = (turn: Turn, battle: Battle, role: Role) => void | Promise<void>;

export function offer(call: PlayerCall<unknown>, written: Challenge) {
  return command(call, { players: [call.player, written.opponent_id] }, async (turn) => {
    const player = own(turn, call.player).id;
    const battle = await spend(player, () => challenge(turn, player, written));
    await insertBattle(turn, battle);
    return viewOf(turn.now, battle, "attacker", await namesIn(turn.db, [battle]));
  });
}

/** A player's move in a battle of theirs, which is first brought up to the present and must then have this status. */
export function play(call: PlayerCall<{ id: string }>, status: "challenged" | "active", move: Move) {
  return command(call, { players: [call.player] }, async (turn) => {
    const player = own(turn, call.player).id;
    const battle = (await holdBattle(turn, call.params.id)) ?? noSuchBattle();
    const role = roleIn(battle, player) ?? noSuchBattle();
    const names = await namesIn(turn.db, [battle]);
    await spend(player, () => {
      catchUp(turn, battle);
      if (battle.status !== status)
        refuse("wrong_state", `This battle's status is ${battle.status}, not ${status}.`, "id");
      if (battle.resigned.includes(role)) refuse("wrong_state", "You have resigned from this battle.", "id");
      return move(turn, battle, role);
    });
    await saveBattle(turn, battle);
    return spend(player, () => viewOf(turn.now, battle, role, names));
  });
}

/** A reader never sees a battle that is behind the clock, or one that the engine can no longer show. */
export async function read(context: Context, id: string, player: string | undefined): Promise<BattleView> {
  const { db } = context;
  const now = gameTime((await context.worlds.refresh(db)).clock, context.clock());
  const find = async () => (await findBattle(db, id)) ?? noSuchBattle();
  const stored = await find();
  const role = player === undefined ? undefined : (roleIn(stored, player) ?? noSuchBattle());
  const battle = isDue(stored, now) ? await settleBattle(context, id).then(find) : stored;
  const names = await namesIn(db, [battle]);
  const show = () => viewOf(now, battle, role, names);
  try {
    return player === undefined ? show() : spend(player, show);
  } catch (error) {
    if (error instanceof Problem) throw error;
    return viewOf(now, await haltBattle(context, id, error).then(find), role, names);
  }
}
