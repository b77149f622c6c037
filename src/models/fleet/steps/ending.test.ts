import { expect, test } from "vitest";
import { errorOf } from "../../../testing/errors.js";
import { eventsOf, fight, shootAt } from "../testing/fights.js";

const retreat = (round) => ({ orders: [{ round, retreat: true }] });

test("after 48 rounds it is a draw, and nobody salvages", () => {
  const report = shootAt({}, { units: { drone: 1, hulk: 1 }, formation: "box" });
  expect(report).toMatchObject({
    result: "draw",
    ending: "round_limit",
    round_count: 48,
    defender_losses: { drone: 1 },
    salvage: { metal: 0 },
  });
});

test("a side that retreats fights the round, and loses", () => {
  expect(shootAt(retreat(2))).toMatchObject({
    result: "defeat",
    ending: "retreat",
    round_count: 2,
    rounds: [{}, { volleys: [{}, {}] }],
  });
  expect(shootAt({}, retreat(48))).toMatchObject({ result: "victory", ending: "retreat" });
});

test("a side that retreats still wins if the enemy has no ships left", () => {
  expect(shootAt({ units: { gun: 5 }, ...retreat(1) }, { units: { drone: 1 } })).toMatchObject({
    result: "victory",
    ending: "destroyed",
  });
});

test("the defender's retreat bars the attacker's", () => {
  const report = shootAt(retreat(1), retreat(1));
  expect(report.result).toBe("victory");
  expect(eventsOf(report, "retreat_barred")).toMatchObject([{ side: "attacker" }]);
});

test("an empty defender loses without a round, and an empty attack is no battle", () => {
  expect(shootAt({}, { units: {} })).toMatchObject({ result: "victory", round_count: 0, rounds: [] });
  expect(errorOf(() => shootAt({ units: {} }))).toMatchObject({ code: "no_combat", path: "attacker.units" });
});

test("experience follows the enemy's losses, and salvage those of both sides", () => {
  const report = (role?) =>
    fight(
      { role, units: { destroyer: 20, drone: 1 } },
      { units: { ballista: 9 }, modifiers: [{ stat: "damage", magnitude: 9 }] },
    );
  const { attacker_losses, experience, salvage } = report();
  expect(attacker_losses).toMatchObject({ destroyer: 4, drone: 0 });
  expect(experience).toEqual({ attacker: 126, defender: 64 });
  expect(salvage).toEqual({ metal: 2490, crystal: 1920, plasma: 1290 });
  expect(report("scientific").experience.attacker).toBe(157);
});
