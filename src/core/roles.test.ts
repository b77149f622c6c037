import { expect, test } from "vitest";
import { errorOf } from "../testing/errors.js";
import { announceRetreat, assignRoles } from "./roles.js";

test("the active player attacks and all others defend, in the order given", () => {
  expect(assignRoles("b", ["c", "b", "a"])).toEqual({ attacker: "b", defenders: ["c", "a"] });
});

test("there is no combat without the active player, or without anyone else", () => {
  expect(errorOf(() => assignRoles("a", ["b", "c"])).code).toBe("no_combat");
  expect(errorOf(() => assignRoles("a", ["a"])).code).toBe("no_combat");
});

test("a defender's announcement bars the attacker's", () => {
  expect(announceRetreat(() => true)).toBe("defender");
  expect(announceRetreat((role) => role === "attacker")).toBe("attacker");
  expect(announceRetreat(() => false)).toBeUndefined();
});
