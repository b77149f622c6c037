// What a player does alone, and what a studio does to them.
import { expect } from "vitest";
import { listen } from "../client.js";
import { given, NOBODY, SERVICE } from "./scene.js";
import { BANS, balancePatch, UNITS } from "./worlds.js";

const FACTIONS = ["humans", "orcs", "elves", "dwarves", "goblins"];
const HEROES = ["commander", "disruptor", "healer", "assassin"];

export async function* husbandry({ ask, must, maybe, wants, together, luck, hoursOn }, me) {
  const collect = () => ask(me, "collect");
  await together([collect, collect, () => ask(me, "train", { unit: luck.pick(UNITS), count: luck.between(5, 120) })]);
  if (wants("cancelTraining", 0.2)) {
    const { order_id } = await must(me, "train", { unit: "artillery", count: 5 * luck.between(1, 4) });
    await ask(me, "cancelTraining", { id: order_id });
  }
  await maybe(0.2, me, "chooseFaction", { faction: luck.pick(FACTIONS) });
  await maybe(0.3, me, "recruitHero", { hero: luck.pick(HEROES) });
  await maybe(0.3, me, "setStance", { stance: luck.pick(["balanced", "aggressive", "defensive"]) });
  await maybe(0.3, me, "giveUpProtection");
  await maybe(0.7, me, "buildWalls");
  yield hoursOn(1, 2);
  await maybe(0.5, me, "setGarrison", { units: { infantry: luck.between(0, 12), ranged: luck.between(0, 8) } });
  await maybe(0.5, me, "buyBuff", { buff: "war_horn" });
  const { done } = (await must(me, "getMe")).research;
  if (done.length < 2)
    await ask(me, "research", { research: done.length === 0 ? "military_tactics_i" : "arcane_studies" });
}

export async function* patronage({ must, maybe, luck, hoursOn }, me) {
  const player = me.id;
  const { grant_id } = await must(SERVICE, "grant", {
    player,
    units: Object.fromEntries(UNITS.map((unit) => [unit, luck.between(0, 150)])),
    resources: { food: luck.between(0, 5000), stone: 500 },
    take: { resources: { gold: luck.between(0, 50) } },
    modifiers: [{ stat: luck.pick(["atk", "def"]), magnitude: `${luck.between(1, 30)}%` }],
    seconds: luck.between(2, 30) * 3600,
  });
  await maybe(0.2, SERVICE, "setPlayerFaction", { player, faction: luck.pick(FACTIONS) });
  yield hoursOn(1);
  await maybe(0.3, SERVICE, "revokeGrant", { player, id: grant_id });
}

export async function* climb({ ask, must, maybe, troops, together, hoursOn }, me) {
  yield hoursOn(0, 1);
  const floor = (await must(me, "getTower")).floor + 1;
  const army = { floor, units: await troops(me, 40) };
  await maybe(0.2, me, "getFloor", { floor });
  const preview = await maybe(0.5, me, "previewFloor", army);
  const attack = () => ask(me, "attackFloor", { ...army, if_unchanged: preview?.fingerprint });
  const victories = (await together([attack, attack])).filter((fight) => fight?.result === "victory");
  expect(victories.length, "victories on one floor").toBeLessThan(2);
}

/** A bot is deleted in the thick of things, and a newcomer takes its place. */
export async function* succession({ ask, bots, newBot, hoursOn }, me) {
  yield hoursOn(1, 3);
  if (me.leaving) return;
  me.leaving = true;
  bots.splice(bots.indexOf(me), 1);
  await ask(SERVICE, "deletePlayer", { player: me.id });
  await newBot();
}

export async function* patch({ must, luck, hoursOn }) {
  yield hoursOn(1, 2);
  if (luck.chance(0.4)) {
    await must(SERVICE, "patchWorld", balancePatch(luck, luck.pick(BANS)));
    yield hoursOn(1, 2);
  }
  await must(SERVICE, "patchWorld", balancePatch(luck));
}

/** An account with a password, from its first day to its last. */
export async function* visit({ must, luck, hoursOn }) {
  const account = { name: `Visitor ${luck.between(0, 1e9)}`, password: "a first password" };
  const { token, player_id: player } = await must(NOBODY, "register", account);
  const first = { token, leaving: true };
  const password = "a second password";
  await must(first, "changePassword", { password: account.password, new_password: password });
  await must(first, "logOut");
  await must(SERVICE, "revokeTokens", { player });
  yield hoursOn(1, 3);
  const second = { token: (await must(NOBODY, "logIn", { ...account, password })).token, leaving: true };
  await must(second, "deleteAccount", { password });
}

export async function* browse({ must, maybe, wants, anyBut, game, tally, hoursOn }, me) {
  yield hoursOn(1, 3);
  const own = ["getForecast", "listPlayers", "listAlliances", "listLedger", "getLeaderboard", "exportHistory"];
  for (const name of own) await maybe(0.3, me, name);
  await maybe(0.5, me, "getPlayer", { id: anyBut(me).id });
  for (const name of ["getPlayerRealm", "listPlayerLedger", "listPlayerHistory"])
    await maybe(0.3, SERVICE, name, { player: me.id });
  for (const name of ["getHealth", "getMetrics", "getWorldFile"]) await maybe(0.2, SERVICE, name);
  await maybe(0.02, SERVICE, "exportDatabase");
  expect(await must(SERVICE, "auditLedger"), "the audit, during play").toMatchObject({ balanced: true });
  if (wants("streamEvents", 0.1) && !me.leaving) {
    (await listen({ url: game.url, token: me.token }, "/game/events")).close();
    tally.add("routes", "streamEvents");
  }
}

/** A client checks a fight of its own through the stateless engine. */
export async function* replay({ must, anyBut, hoursOn }) {
  yield hoursOn(2, 4);
  const me = anyBut();
  const { id, rules } = given((await must(me, "listHistory")).items[0]);
  const { report, ruleset } = await must(me, "getCombat", { id });
  expect(await must(NOBODY, "getRuleset", { hash: rules.hash })).toEqual(ruleset);
  const scenario = { ...report.scenario, rules: "empire", defender: { npc: "bandit_camp", seed: 1 } };
  await must(SERVICE, "odds", scenario);
  const fought = await must(SERVICE, "fight", scenario);
  expect(await must(SERVICE, "verify", fought)).toMatchObject({ status: "match" });
}
