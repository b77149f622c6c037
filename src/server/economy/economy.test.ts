import { describe, expect, test } from "vitest";
import { KINDS } from "../testing/databases.js";
import { sharedGame } from "../testing/games.js";

const TRAIN = "/game/economy/training";
const RICH = { resources: { food: 1e6, wood: 1e6, stone: 1e6, gold: 1e6 } };

describe.each(KINDS)("the economy, on %s", (kind) => {
  const game = sharedGame(kind);
  const power = async (player, units) =>
    (await player.post("/game/tower/preview", { floor: 1, units })).report.steps.power.attacker.power;

  test("production loses no fraction however often it is collected, and stops at capacity", async () => {
    const [often, once] = [await game.player(), await game.player()];
    for (let i = 0; i < 9; i++) {
      game.skip(7);
      await often.post("/game/economy/collect");
    }
    expect((await once.post("/game/economy/collect")).collected.food).toBe(7);
    expect((await often.me()).resources).toEqual((await once.me()).resources);
    game.skip(100 * 3600);
    const { collected, me } = await once.post("/game/economy/collect");
    expect([collected.food, me.accumulators.food, me.resources.food]).toEqual([3200, 0, 4207]);
  });

  test("an order is paid at once and delivered one by one; buildings work side by side, and orders in turn", async () => {
    const ada = await game.player({ faction: "orcs" });
    await ada.post(TRAIN, { unit: "infantry", count: 3 });
    await ada.post(TRAIN, { unit: "Infantry", count: "1" });
    const { me } = await ada.post(TRAIN, { unit: "cavalry", count: 2 });
    expect(me.resources).toEqual({ food: 860, wood: 460, stone: 500, gold: 970 });
    const seen = [];
    for (const seconds of [59, 1, 60, 119, 1]) {
      game.skip(seconds);
      const { units } = await ada.me();
      seen.push([units.infantry - 20, units.cavalry - 20]);
    }
    expect(seen).toEqual([
      [0, 0],
      [1, 0],
      [2, 1],
      [3, 1],
      [4, 2],
    ]);
    await game.advance(0);
    const { items } = await ada.get("/game/ledger");
    expect(items.map(({ reason }) => reason).join()).toBe("trained,trained,trained,training,training,training,start");
  });

  test("goblins train a fifth faster", async () => {
    const goblin = await game.player({ faction: "goblins" });
    const [{ starts_at, done_at }] = (await goblin.post(TRAIN, { unit: "infantry", count: 6 })).me.training;
    expect(Date.parse(done_at) - Date.parse(starts_at)).toBe(300_000);
  });

  test("cancelling refunds most of what is left, and moves the queue up", async () => {
    const [ada, bo] = [await game.player(), await game.player()];
    const { order_id } = await ada.post(TRAIN, { unit: "infantry", count: 10 });
    await ada.post(TRAIN, { unit: "infantry", count: 1 });
    game.skip(150);
    expect((await bo.problem("DELETE", `${TRAIN}/${order_id}`)).status).toBe(404);
    expect((await ada.delete(`${TRAIN}/${order_id}`)).refund).toEqual({ food: 128, wood: 64, stone: 0, gold: 0 });
    game.skip(60);
    expect(await ada.me()).toMatchObject({ units: { infantry: 23 }, training: [] });
  });

  test("what cannot be paid for, or is locked or queued full, is refused", async () => {
    const ada = await game.player();
    const refusal = async (path, body) => (await ada.problem("POST", path, body)).code;
    expect(await refusal(TRAIN, { unit: "infantry", count: 51 })).toBe("not_enough_resources");
    expect(await refusal(TRAIN, { unit: "magical", count: 1 })).toBe("locked");
    expect(await refusal("/game/economy/research", { research: "arcane_studies" })).toBe("locked");
    expect(await refusal("/game/economy/buffs", { buff: "constructor" })).toBe("invalid_value");
    for (let i = 0; i < 10; i++) await ada.post(TRAIN, { unit: "infantry", count: 1 });
    expect(await refusal(TRAIN, { unit: "infantry", count: 1 })).toBe("full");
  });

  test("faction, research and War Horn stack by the rules, and research unlocks magical", async () => {
    const orc = await game.player({ faction: "orcs", grant: RICH });
    await orc.post("/game/economy/research", { research: "military_tactics_i" });
    expect((await orc.problem("POST", "/game/economy/research", { research: "arcane_studies" })).code).toBe("busy");
    expect(await power(orc, { infantry: 100 })).toBeCloseTo(1150);
    game.skip(600);
    await orc.post("/game/economy/buffs", { buff: "war_horn" });
    await orc.post("/game/economy/buffs", { buff: "war_horn" });
    await orc.post("/game/economy/research", { research: "arcane_studies" });
    game.skip(7199);
    expect(await power(orc, { infantry: 100 })).toBeCloseTo(1200);
    expect(await power(orc, { cavalry: 100 })).toBeCloseTo(1200 * 1.05 * 1.2);
    await game.advance(1);
    expect(await power(orc, { cavalry: 100 })).toBeCloseTo(1200 * 1.05);
    await orc.post(TRAIN, { unit: "magical", count: 1 });
  });

  test("the database's trigger keeps a faction's rows, and the snapshot fights by them", async () => {
    const ada = await game.player({ faction: "orcs" });
    const rows = () =>
      game.sql(
        "select key, unit from casus.active_modifiers join casus.modifiers using (source, key) where player_id = $1",
        ada.id,
      );
    expect(await rows()).toEqual([{ key: "orcs", unit: "infantry" }]);
    await game.sql("update casus.players set faction = 'elves' where id = $1", ada.id);
    expect(await rows()).toEqual([{ key: "elves", unit: "ranged" }]);
    expect(await power(ada, { ranged: 100 })).toBeCloseTo(1725);
    await game.sql(`update casus.modifiers set magnitude = '"50%"' where key = 'elves'`);
    expect(await power(ada, { ranged: 100 })).toBeCloseTo(2250);
  });

  test("a first faction is free to choose, and later changes wait", async () => {
    const ada = await game.player();
    await ada.put("/game/me/faction", { faction: "orcs" });
    await ada.put("/game/me/faction", { faction: "humans" });
    expect((await ada.problem("PUT", "/game/me/faction", { faction: "orcs" })).code).toBe("too_soon");
    expect(
      (await game.service.put(`/service/players/${ada.id}/faction`, { faction: "dwarves" })).player.attacker,
    ).toEqual({
      faction: "dwarves",
    });
    game.skip(7 * 24 * 3600);
    expect((await ada.put("/game/me/faction", { faction: "orcs" })).me).toEqual(await ada.me());
  });

  test("a grant is all or nothing, and its modifiers end on time or when revoked", async () => {
    const ada = await game.player();
    const path = `/service/players/${ada.id}/grants`;
    const modifiers = [{ name: "Festival", stat: "atk", magnitude: "10%" }];
    const before = await ada.me();
    expect(await game.service.problem("POST", path, { modifiers, take: { resources: { gold: 1001 } } })).toMatchObject({
      code: "not_enough_resources",
    });
    expect(await game.service.problem("POST", path, { units: { infantry: 1e12 } })).toMatchObject({ code: "full" });
    expect(
      await game.service.problem("POST", path, { modifiers: [{ stat: "atk", unit: "tank", magnitude: 1 }] }),
    ).toMatchObject({ field: "modifiers[0].unit" });
    expect(await ada.me()).toEqual(before);

    await game.service.post(path, { modifiers, seconds: 10 });
    const { grant_id } = await game.service.post(path, { modifiers });
    expect(await power(ada, { infantry: 10 })).toBeCloseTo(120);
    game.skip(10);
    expect(await power(ada, { infantry: 10 })).toBeCloseTo(110);
    await game.service.delete(`${path}/${grant_id}`);
    expect(await power(ada, { infantry: 10 })).toBeCloseTo(100);
    await game.sweep();
    expect(await game.sql("select * from casus.modifiers where source = 'grant'")).toEqual([]);
  });

  test("a retry gets the first answer, even a refusal; another body is refused; keys belong to their caller", async () => {
    const [ada, bo] = [await game.player(), await game.player()];
    const order = { unit: "infantry", count: 30 };
    const tries = await Promise.all(Array.from({ length: 8 }, () => ada.send("POST", TRAIN, order, { key: "one" })));
    expect(new Set(tries.map(({ status, text }) => status + text)).size).toBe(1);
    expect(await ada.post(TRAIN, { count: 30, unit: "infantry" }, { key: "one" })).toEqual(tries[0].body);
    expect((await ada.me()).training).toHaveLength(1);
    expect(await ada.problem("POST", TRAIN, { ...order, count: 1 }, { key: "one" })).toMatchObject({
      status: 422,
      field: "Idempotency-Key",
    });
    expect((await ada.problem("POST", "/game/economy/collect", {}, { key: "one" })).status).toBe(422);
    expect((await bo.post(TRAIN, order, { key: "one" })).me.id).toBe(bo.id);

    const refusal = await ada.problem("POST", TRAIN, order, { key: "two" });
    await game.service.post(`/service/players/${ada.id}/grants`, RICH);
    expect(await ada.problem("POST", TRAIN, order, { key: "two" })).toEqual(refusal);
    expect((await ada.problem("POST", TRAIN, order, { key: "k".repeat(256) })).field).toBe("Idempotency-Key");
  });
});
