// A plot is a generator that plays one small story, and yields each game time that it waits for. Plots know nothing of
// each other, so they collide. Its scene is all that it can do.
import { SERVICE_KEY } from "../client.js";
import { ask, TICK_MS } from "./requests.js";
import { HOUR } from "./worlds.js";

export const SERVICE = { token: SERVICE_KEY };
export const NOBODY = {};

/** The game has refused what a plot cannot go on without. */
export class Thwarted extends Error {}

export function given(value) {
  if (value === undefined || value === null) throw new Thwarted();
  return value;
}

export function sceneOf(run, luck) {
  const { game, bots, tally, together } = run;
  const scene = {
    ...{ luck, game, bots, tally, together },
    ask: (caller, name, input?) => ask(run, luck, caller, name, input),
    must: async (caller, name, input?) => given(await scene.ask(caller, name, input)),
    /** Always, until the route has once succeeded; from then on, by chance. */
    wants: (name, share) => luck.chance(share) || tally.count("routes", name) === 0,
    maybe: async (share, caller, name, input?) =>
      scene.wants(name, share) ? scene.ask(caller, name, input) : undefined,
    anyBut: (...others) => given(luck.pick(bots.filter((bot) => !others.includes(bot)))),
    botOf: (id) => given(bots.find((bot) => bot.id === id)),
    /** On the hour, when other plots wake too. */
    hoursOn: (least, most = least) => (Math.floor(game.now() / HOUR) + luck.between(least, most)) * HOUR,
    /** So close that the next requests race whatever is due then. */
    justBefore: (instant) => Date.parse(instant) - luck.between(0, 4 * TICK_MS),

    /** Up to a percentage of each unit that a bot has at home. */
    async troops(bot, percent = luck.pick([2, 15, 40, 70])) {
      const { units } = await scene.must(bot, "getMe");
      const some = Object.entries(units).map(([unit, count]) => [
        unit,
        Math.ceil((count * luck.between(0, percent)) / 100),
      ]);
      given(some.find(([, count]) => count > 0));
      return Object.fromEntries(some);
    },
    async alliesOf(bot) {
      const { alliance } = await scene.must(bot, "getDiplomacy");
      return bots.filter((other) => other !== bot && alliance?.members.some(({ id }) => id === other.id));
    },
    enemyOf: async (bot) => scene.anyBut(bot, ...(await scene.alliesOf(bot))),

    async newBot() {
      const name = `Bot ${++run.botsMade}`;
      const faction = luck.pick(["humans", "orcs", "elves", "dwarves", "goblins", undefined]);
      const { id } = await scene.must(SERVICE, "createPlayer", { external_id: name, name, faction });
      const { token } = await scene.must(SERVICE, "issueToken", { player: id });
      const bot = { id, name, token };
      run.names.set(id, name);
      bots.push(bot);
      return bot;
    },
  };
  return scene;
}

export const onPlayer = ({ id }) => ({ target_type: "player", target_id: id });
export const onNpc = ({ id }) => ({ target_type: "npc", target_id: id });
