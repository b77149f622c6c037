import { figure, percent } from "../../../core/report/figures.js";
import { ROLES, type Role } from "../../../core/roles.js";
import type { Arena } from "../arena.js";
import type { Finding } from "../report.js";
import { boutsOf, onAverage, verb, worstOf } from "./bout.js";

/** One unit that destroys this many times its own cost is out of all proportion. */
const OUT_OF_PROPORTION = 20;
const HOST = 1_000_000;

/** A single unit against ever larger armies. */
export const auditTokens = (arena: Arena): Finding[] => ROLES.flatMap((role) => tokensAs(arena, role));

function tokensAs(arena: Arena, role: Role): Finding[] {
  const cases = boutsOf(arena, [role]).flatMap((bout) => {
    const { unit, enemy } = bout;
    const sizes = [8, 20, 60, 1000, HOST].filter((size) => size <= arena.mostUnits);
    return sizes.map((enemies) => {
      const outcome = bout.fight({ [unit]: 1 }, enemies);
      return { bout, enemies, killed: outcome.killedOf(enemy), harm: outcome.killed / outcome.brought };
    });
  });
  const worst = worstOf(cases.filter(({ harm }) => harm >= OUT_OF_PROPORTION));
  if (!worst) return [];

  const { bout, enemies, killed, harm } = worst;
  const leastShareOf = (size: number) =>
    Math.min(
      ...boutsOf(arena, [role])
        .filter(({ unit }) => unit === bout.unit)
        .map(({ unit, enemy, fight }) => fight({ [unit]: 1 }, size).killedOf(enemy) / size),
    );
  // Only a share that holds up at the largest army there can be is a share of any army.
  const leastShare = arena.mostUnits >= HOST ? leastShareOf(arena.mostUnits) : 0;
  const lead =
    leastShare >= 0.0001
      ? `One ${bout.unit} kills ${percent(leastShare)} of any army that ${role === "attacker" ? "it attacks" : "attacks it"}, however large`
      : `One ${bout.unit} does damage out of all proportion`;
  const example = `${verb(bout)} ${figure(enemies)} ${bout.enemy}, it kills ${figure(killed)}${onAverage(arena)}, worth ${figure(harm, 0)} times its own cost`;
  return [
    {
      kind: role === "attacker" ? "token_attack" : "token_defence",
      message: `${lead}: ${example}.`,
      scenario: bout.scenario({ [bout.unit]: 1 }, enemies),
      names: [bout.unit],
      figures: { killed, share: killed / enemies, times_its_cost: harm },
    },
  ];
}
