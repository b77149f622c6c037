// Alliances form and break, and wars and treaties come and go, with no regard for the armies that are out.
import { given, onPlayer } from "./scene.js";

export async function found({ must, luck }, me) {
  return (await must(me, "foundAlliance", { name: `League ${luck.between(0, 1e9)}` })).alliance;
}

export async function enlist({ ask }, leader, guest, alliance) {
  await ask(leader, "invite", { player_id: guest.id });
  await ask(guest, "joinAlliance", { id: alliance.id });
}

export async function* courtship(scene, me) {
  const { ask, must, wants, anyBut, botOf, together, hoursOn, luck } = scene;
  const alliance = (await must(me, "getDiplomacy")).alliance ?? (await found(scene, me));
  const leader = botOf(alliance.leader_id);
  const outsiders = (await must(me, "listPlayers")).items.filter((card) => card.alliance_id !== alliance.id);
  const guest = botOf(given(outsiders.find((card) => !card.alliance_id) ?? luck.pick(outsiders)).id);
  await ask(guest, "getAlliance", { id: alliance.id });
  for (const [caller, name, id] of [
    [leader, "uninvite", guest.id],
    [guest, "declineInvitation", alliance.id],
  ]) {
    if (!wants(name, 0.1)) continue;
    await ask(leader, "invite", { player_id: guest.id });
    await ask(caller, name, { id });
  }
  yield hoursOn(0, 1);
  await together([guest, anyBut(leader, guest)].map((bot) => () => enlist(scene, leader, bot, alliance)));
}

export async function* quarrel({ ask, must, maybe, botOf, together, luck, hoursOn }, me) {
  yield hoursOn(1, 3);
  const { id } = given(luck.pick((await must(me, "listAlliances")).items.filter(({ size }) => size > 1)));
  const { leader_id, members } = await must(me, "getAlliance", { id });
  const [leader, member] = [botOf(leader_id), botOf(given(luck.pick(members.filter((it) => it.id !== leader_id))).id)];
  const handed = await maybe(0.4, leader, "handOver", { player_id: member.id });
  const [above, below] = handed ? [member, leader] : [leader, member];
  await ask(above, "march", { ...onPlayer(below), mission: "reinforce", units: { infantry: 1 } });
  if (await maybe(0.1, above, "expel", { id: below.id })) return;
  yield hoursOn(0, 2);
  await together([
    () => maybe(0.5, above, "expel", { id: below.id }),
    () => maybe(0.3, luck.pick([above, below]), "leaveAlliance"),
  ]);
  if (luck.chance(0.3)) await ask(below, "foundAlliance", { name: `Rump ${luck.between(0, 1e9)}` });
}

/** Who speaks for a bot: itself, or at times its alliance's leader. */
async function sideOf({ must, botOf, luck }, bot) {
  const { alliance } = await must(bot, "getDiplomacy");
  if (!alliance || luck.chance(0.6)) return { speaker: bot, for_alliance: false, target: onPlayer(bot) };
  return {
    speaker: botOf(alliance.leader_id),
    for_alliance: true,
    target: { target_type: "alliance", target_id: alliance.id },
  };
}

/** Makes a pact or an offer, and gives its id and who speaks for each side. */
export async function approach(scene, name, from, to, terms = {}) {
  const [ours, theirs] = [await sideOf(scene, from), await sideOf(scene, to)];
  const isOurOwn = ours.speaker === theirs.speaker || (await scene.alliesOf(from)).includes(to);
  if (isOurOwn) return undefined;
  const made = await scene.ask(ours.speaker, name, { ...theirs.target, for_alliance: ours.for_alliance, ...terms });
  return made && { id: made.pact_id, from: ours.speaker, to: theirs.speaker };
}

export const offerPeace = async (scene, from, to) =>
  given(await approach(scene, "offerTreaty", from, to, { seconds: scene.luck.between(1, 8) * 3600 }));

export async function* parley(scene, me) {
  const { maybe, enemyOf, together, luck, hoursOn } = scene;
  const enemy = await enemyOf(me);
  const war = await approach(scene, "declareWar", me, enemy);
  if (war) await maybe(0.3, war.from, "withdrawPact", { id: war.id });
  const { id, from, to } = await offerPeace(scene, enemy, me);
  yield hoursOn(0, 2);
  await together([
    () => maybe(0.7, to, "acceptTreaty", { id }),
    () => maybe(0.3, luck.pick([from, to]), "withdrawPact", { id }),
  ]);
}
