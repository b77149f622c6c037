import { expect } from "vitest";
import { approach, offerPeace } from "./political-plots.js";
import { given, onNpc, onPlayer } from "./scene.js";

/** Sends an army, with a rally if there are allies to call, and gives it once it is on the road. */
async function* setOut({ ask, must, maybe, troops, together, luck }, me, order, allies = []) {
  const rally_seconds = allies.length > 0 ? luck.between(60, 3600) : undefined;
  const { army } = await must(me, "march", { units: await troops(me), ...order, rally_seconds });
  if (!rally_seconds) return army;
  const join = (ally) => async () => ask(ally, "joinRally", { id: army.id, units: await troops(ally) });
  await together(allies.slice(0, -1).map(join));
  await maybe(0.3, allies[0], "previewArmy", { id: army.id });
  // The last ally comes as the rally leaves.
  yield Date.parse(army.departs_at) - luck.pick([0, 60, 30_000]);
  await join(allies.at(-1))();
  yield Date.parse(army.departs_at);
  return given((await must(me, "listMarches")).own.find(({ id }) => id === army.id));
}

/** Something turns an army back, on the road or just as it arrives. */
async function* upset(scene, me, army, allies = []) {
  const { ask, botOf, together, luck, justBefore, game } = scene;
  const isHostile = army.target_type === "player" && ["attack", "siege"].includes(army.mission);
  const way = luck.pick(["recall", "leave", isHostile ? "treaty" : "recall"]);
  const who = luck.pick([me, ...allies]);
  const offer = way === "treaty" && (await offerPeace(scene, botOf(army.target_id), who));
  yield luck.chance(0.7) ? justBefore(army.arrives_at) : Math.floor((game.now() + Date.parse(army.arrives_at)) / 2);
  const recall = () => ask(me, "recall", { id: army.id });
  const moves = {
    recall,
    leave: () => ask(who, "leaveAlliance"),
    treaty: () => ask(offer.to, "acceptTreaty", { id: offer.id }),
  };
  const [first, second] = await together([moves[way], luck.chance(0.5) ? recall : () => ask(me, "listMarches")]);
  expect([first, second].filter((answer) => answer?.army).length, "recalls of one army").toBeLessThan(2);
}

async function anyTarget({ must, maybe, enemyOf, luck }, me, playersShare = 0.6) {
  if (luck.chance(playersShare)) return onPlayer(await enemyOf(me));
  const npc = given(
    luck.pick((await must(me, "getMap", { region: 0 })).npcs.toSorted((a, b) => a.x - b.x || a.y - b.y)),
  );
  await maybe(0.2, me, "getNpc", { id: npc.id });
  return onNpc(npc);
}

export async function* strike(scene, me) {
  const { must, maybe, troops, hoursOn } = scene;
  yield hoursOn(0, 2);
  const order = { ...(await anyTarget(scene, me)), units: await troops(me) };
  const preview = await maybe(0.5, me, "previewAttack", order);
  const fight = await must(me, "attack", { ...order, if_unchanged: preview?.fingerprint });
  // Where the enemy is known only from the last meeting, a preview may be out of date.
  if (preview && order.target_type === "npc")
    expect(preview).toMatchObject({ result: fight.result, plunder: fight.plunder });
}

export async function* raid(scene, me) {
  const allies = scene.luck.chance(0.5) ? await scene.alliesOf(me) : [];
  const army = yield* setOut(scene, me, await anyTarget(scene, me), allies);
  if (scene.luck.chance(0.5)) yield* upset(scene, me, army, allies);
}

/** Several armies are timed to reach one place together, and other bots attack it at once as they do. */
export async function* waves(scene, me) {
  const { ask, must, troops, bots, together, luck, game } = scene;
  const target = await anyTarget(scene, me, 0.3);
  const others = luck.shuffled(bots.filter(({ id }) => id !== target.target_id));
  const plans = [];
  for (const bot of others.slice(0, 3)) {
    const order = { ...target, units: await troops(bot, 2) };
    const { arrives_at } = await must(bot, "previewMarch", order);
    plans.push({ bot, order, takes: Date.parse(arrives_at) - game.now() });
  }
  plans.sort((a, b) => b.takes - a.takes);
  const hour = game.now() + plans[0].takes;
  for (const { bot, order, takes } of plans) {
    yield hour - takes;
    await ask(bot, "march", order);
  }
  yield hour - luck.between(0, 60);
  const poke = (bot) => ask(bot, "attack", { ...target, units: { infantry: 1 } });
  await together(others.slice(-4).map((bot) => () => poke(bot).then(() => poke(bot))));
}

export async function* reinforcement(scene, me) {
  const { ask, troops, alliesOf, enemyOf, together, luck, hoursOn, justBefore } = scene;
  const host = given(luck.pick(await alliesOf(me)));
  const army = yield* setOut(scene, me, { ...onPlayer(host), mission: "reinforce" });
  if (luck.chance(0.25)) return yield* upset(scene, me, army, [host]);
  yield justBefore(army.arrives_at);
  const enemy = await enemyOf(host);
  await ask(enemy, "attack", { ...onPlayer(host), units: await troops(enemy) });
  if (luck.chance(0.2)) return;
  yield hoursOn(2, 12);
  await together([me, host].map((bot) => () => ask(bot, "recall", { id: army.id })));
}

async function* relief(scene, host) {
  const [leader, ...others] = scene.luck.shuffled(await scene.alliesOf(host));
  if (!leader) return;
  const army = yield* setOut(scene, leader, { ...onPlayer(host), mission: "relieve" }, others);
  if (scene.luck.chance(0.2)) yield* upset(scene, leader, army, [host, ...others]);
  else yield scene.justBefore(army.arrives_at);
}

export async function* siege(scene, me) {
  const { ask, must, maybe, wants, troops, alliesOf, enemyOf, together, luck, hoursOn } = scene;
  const [host, allies] = [await enemyOf(me), await alliesOf(me)];
  await ask(host, "giveUpProtection");
  await ask(host, "buildWalls");
  await approach(scene, "declareWar", me, host);
  const followers = allies.filter(() => luck.chance(0.5));
  for (const ally of followers) await ask(ally, "declareWar", onPlayer(host));
  yield hoursOn(2);
  const army = yield* setOut(scene, me, { ...onPlayer(host), mission: "siege" }, followers);
  const { id } = army;
  if (!wants("assault", 0.8)) return yield* upset(scene, me, army, followers);
  yield Date.parse(army.arrives_at);
  given((await must(host, "getMe")).besieged_by);
  await maybe(0.3, me, "previewArmy", { id });
  await maybe(0.3, host, "previewSally", { units: await troops(host) });
  await maybe(0.3, host, "sally", { units: { infantry: 1 } });
  await maybe(0.1, me, "assault", { id });
  if (luck.chance(0.7)) yield* relief(scene, host);
  else yield hoursOn(1, 4);
  const sally = { units: await troops(host) };
  await together([() => maybe(0.5, me, "assault", { id }), () => maybe(0.3, host, "sally", sally)]);
}
