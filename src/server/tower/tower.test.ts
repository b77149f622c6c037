import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { KINDS } from "../testing/databases.js";
import { sharedGame } from "../testing/games.js";
import { BLOCK, climb, climberOf, leaveTower, standings } from "./standings.js";

const CLIMB = "/game/tower/attack";
const STRONG = { grant: { units: { artillery: 5000 } } };
const units = { artillery: 1000 };

describe.each(KINDS)("the Tower, on %s", (kind) => {
  const game = sharedGame(kind);

  test("floors go in order, pay once, and every fifth gives a title", async () => {
    const ada = await game.player({ name: "Ada", ...STRONG });
    const { next } = await ada.get("/game/tower");
    expect(next).toMatchObject({
      floor: 1,
      units: { infantry: 20 },
      hints: [{ unit: "artillery" }, { unit: "magical" }],
    });
    expect((await ada.problem("POST", CLIMB, { floor: 2, units })).code).toBe("locked");
    expect(await ada.post(CLIMB, { floor: 1, units: { infantry: 1 } })).toMatchObject({ result: "defeat", floor: 0 });

    const tries = await Promise.all([1, 2, 3].map(() => ada.send("POST", CLIMB, { floor: 1, units })));
    expect(tries.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    expect([next.rewards.food, (await ada.me()).resources.food]).toEqual([105, 1105]);
    for (const floor of [2, 3, 4]) await ada.post(CLIMB, { floor, units });
    expect(await ada.post(CLIMB, { floor: 5, units })).toMatchObject({
      plunder: { food: 254 },
      title: "Conqueror of Floor 5",
    });
    expect(await ada.get("/game/tower")).toMatchObject({
      floor: 5,
      titles: ["Conqueror of Floor 5"],
      next: { floor: 6 },
    });
    expect((await ada.get("/game/tower/floors/266")).floor).toBe(266);
    expect((await ada.problem("GET", "/game/tower/floors/267")).status).toBe(404);
  });

  test("on the leaderboard the earlier climber wins a tie, even within one millisecond", async () => {
    const [bo, cy, idle] = [
      await game.player({ name: "Bo", ...STRONG }),
      await game.player({ name: "Cy", ...STRONG }),
      await game.player(),
    ];
    for (const [player, floor] of [
      [bo, 1],
      [cy, 1],
      [cy, 2],
      [bo, 2],
    ])
      await player.post(CLIMB, { floor, units });
    const first = await bo.get("/game/tower/leaderboard?limit=2");
    const second = await idle.get(`/game/tower/leaderboard?cursor=${first.next_cursor}`);
    expect([...first.items, ...second.items].map(({ rank, name, floor }) => `${rank} ${name} ${floor}`)).toEqual([
      "1 Ada 5",
      "2 Cy 2",
      "3 Bo 2",
    ]);
    expect([first.me.rank, second.me, second.next_cursor]).toEqual([3, null, null]);
  });

  test("ranks from the tallies equal ranks by counting, across blocks", async () => {
    const { bulk } = game.server.context;
    const count = BLOCK + 20;
    await game.sql(`insert into casus.players (id, name, region, x, y, created_at, settled_at)
      select 'p' || n, 'p' || n, 0, 0, 0, 0, 0 from generate_series(0, ${count - 1}) n`);
    const someone = fc.nat(count - 1).map((n) => `p${n}`);
    await bulk.transaction().execute(async (db) => {
      const everyone = Array.from({ length: count }, (_, n) => `p${n}`);
      for (const player of [...everyone, ...fc.sample(someone, 40)])
        await climb(db, await climberOf(db, player), 0, null);
      for (const player of fc.sample(someone, 10)) await leaveTower(db, player);
    });
    const counted = await game.sql(
      "select player_id, rank() over (order by floor desc, arrival) from casus.tower_climbers order by 2",
    );
    for (const { player_id, rank } of [...counted.slice(0, 5), ...counted.slice(-30)])
      expect((await standings(bulk, player_id, { floor: 0, arrival: 0 }, 1)).own.rank).toBe(rank);
  });
});
