// Hosted battles, played in part: deadlines and defaults do the rest.
const SIDES = {
  galaxy: (luck) => ({ formation: "box", units: { fighter: luck.between(50, 200), cruiser: luck.between(20, 150) } }),
  ti4: (luck) => ({ units: { dreadnought: 1, carrier: luck.between(3, 8), fighter: 3 }, effects: ["morale_boost"] }),
};

async function challenge({ must, anyBut, luck }, me, rules) {
  const opponent = anyBut(me);
  const { id } = await must(me, "challenge", { opponent_id: opponent.id, rules, side: SIDES[rules](luck) });
  return { id, opponent, accept: () => must(opponent, "acceptChallenge", { id, side: SIDES[rules](luck) }) };
}

export async function* coldFeet(scene, me) {
  for (const name of ["declineChallenge", "withdrawChallenge"]) {
    const { id, opponent } = await challenge(scene, me, "ti4");
    yield scene.hoursOn(0, 1);
    await scene.maybe(0.7, name === "declineChallenge" ? opponent : me, name, { id });
  }
}

export async function* fleetBattle(scene, me) {
  const { ask, must, maybe, together, justBefore } = scene;
  const { id, opponent, accept } = await challenge(scene, me, "galaxy");
  const { due_at } = await accept();
  const order = (bot) => () => ask(bot, "giveOrders", { id, round: 1, orders: [{ formation: "vanguard" }] });
  await order(me)();
  yield justBefore(due_at);
  await together([order(opponent), () => must(me, "getBattle", { id })]);
  await maybe(0.3, me, "resign", { id });
}

export async function* diceBattle(scene, me) {
  const { ask, must, maybe, together, hoursOn } = scene;
  const { id, opponent, accept } = await challenge(scene, me, "ti4");
  let battle = await accept();
  for (let turns = 0; turns < 3 && battle.waiting_for; turns++) {
    const bot = battle.waiting_for === "attacker" ? me : opponent;
    const { decision } = await must(bot, "getBattle", { id });
    if (decision === null) break;
    const decide = () => ask(bot, "decide", { id, decision });
    battle = (await together([decide, decide])).find(Boolean) ?? battle;
  }
  await together([me, opponent].map((bot) => () => maybe(0.8, bot, "resign", { id })));
  yield hoursOn(1, 2);
  await ask(me, "listBattles");
  await ask(me, "getBattleArchive", { id });
}
