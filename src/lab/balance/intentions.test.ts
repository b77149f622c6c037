import { expect, test } from "vitest";
import { resolve } from "../../index.js";
import { errorOf } from "../../testing/errors.js";
import { balance } from "../index.js";
import { flawed, SOUND } from "../testing/games.js";

const verdicts = (rules, cases) => {
  const { intentions } = balance(rules, { intentions: cases.map(([intention]) => intention) });
  expect(intentions.map(({ intention, holds }) => [intention, holds])).toEqual(
    cases.map(([intention, holds]) => [intention.name ?? intention, holds]),
  );
};

test("Empire's intentions", () => {
  const scenario = { attacker: { units: { infantry: 20 } }, defender: { npc: "monster_lair" } };
  verdicts("empire", [
    ["infantry beats ranged at equal cost", true],
    ["Ranged beats cavalry when attacking.", true],
    ["ranged beats cavalry", false],
    ["goblins beat elves at equal training time", true],
    ["goblins beat elves", false],
    ["no faction wins over 55%", true],
    ["no faction wins over 55% at equal training time", false],
    ["no unit wins under 20%", true],
    ["no unit wins under 45%", false],
    ["no token attacks", false],
    ["no decoys", true],
    ["every unit is worth building", false],
    [{ name: "a starting army takes a lair", scenario, result: "victory" }, true],
    [{ name: "a lair holds", scenario, result: "defeat" }, false],
  ]);
});

test("a sound game keeps them all, and a class stands for each of its units", () => {
  verdicts(
    SOUND,
    ["no exploits", "no unit dominates", "more troops never do worse", "paper beats rock"].map((text) => [text, true]),
  );
  const classes = flawed({ units: { paper: { class: "soft" }, scissors: { class: "soft" } } });
  verdicts(classes, [
    ["soft beats rock", false],
    ["rock beats soft", false],
  ]);
  verdicts("galaxy", [
    ["vanguard beats box", true],
    ["box beats vanguard", false],
  ]);
});

test.each([
  ["rock beats paper when attacking", "rock", "defeat"],
  ["rock beats paper when defending", "paper", "victory"],
])("a broken one comes with its battle: %s", (intention, attacker, result) => {
  const [{ kind, scenario }] = balance(SOUND, { intentions: [intention] }).findings;
  expect([kind, Object.keys(scenario.attacker.units), resolve(scenario).result]).toEqual([
    "broken_intention",
    [attacker],
    result,
  ]);
});

test.each([
  ["rok beats paper", 'did you mean "rock"'],
  ["rock beats north", "never meet"],
  ["rock is fun", "the forms are"],
  ["rock beats paper at equal training time", "no training time"],
  ["no formation wins over 50%", "fewer than two"],
  [{ name: "x", scenario: {}, result: "victory" }, "scenario.attacker"],
])("%j is refused", (intention, message) => {
  expect(errorOf(() => balance(SOUND, { intentions: ["no decoys", intention] }))).toMatchObject({
    path: expect.stringContaining("intentions[1]"),
    message: expect.stringContaining(message),
  });
});
