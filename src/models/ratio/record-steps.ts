// The figures of each step, for display.
import { copyJson } from "../../core/json.js";
import { at, sumBig } from "../../core/lists.js";
import { over, scale, toFloat } from "../../core/numbers/fraction.js";
import { byRole, enemyOf, type Role } from "../../core/roles.js";
import type { Battle, Outcome } from "./battle.js";
import type { LossStep, NotedModifier, PlunderStep, PowerStep, RatioStep, StackPower, Steps } from "./report.js";
import type { WrittenCurve } from "./ruleset.js";
import { weighAgainst } from "./steps/advantage.js";
import type { Shares, Toll } from "./steps/losses.js";
import type { Stack } from "./steps/power.js";
import { advantageFactor } from "./steps/ratio.js";

export function recordSteps(battle: Battle, outcome: Outcome): Steps {
  const { casualties } = outcome;
  return {
    cancelled: [...battle.forces.attacker.cancelled, ...battle.forces.defender.cancelled],
    power: byRole((role) => powerStep(battle, outcome, role)),
    ratio: ratioStep(battle, outcome),
    losses: casualties ? byRole((role) => lossStep(battle, outcome, role, casualties[role])) : null,
    plunder: plunderStep(battle, outcome),
  };
}

function powerStep({ tables, forces }: Battle, { lines }: Outcome, role: Role): PowerStep {
  const { army, stacks, power } = lines[role];
  const enemy = lines[enemyOf(role)].army;
  const even = Number(enemy.size * tables.matrix.scale);
  const hasAllies = forces[role].parties.length > 1;
  return {
    headcount: Number(army.size),
    power: toFloat(power),
    stacks: stacks.map(({ type, party, inGarrison, count, strength, power }) => {
      const noted: StackPower = {
        unit: at(tables.units, type),
        count,
        strength: strength.shown.strength,
        multiplier: strength.shown.multiplier,
        power: toFloat(power),
        advantage: even === 0 ? 1 : Number(weighAgainst(at(tables.matrix.dealt, type), enemy)) / even,
      };
      if (strength.unclamped) noted.unclamped = toFloat(strength.unclamped);
      if (hasAllies) noted.party = party;
      if (inGarrison) noted.garrison = true;
      return noted;
    }),
    modifiers: hasAllies ? modifiersByParty(stacks) : modifiersOf(stacks),
  };
}

/** Each modifier that reached a soldier, once. */
function modifiersOf(stacks: readonly Stack[]): NotedModifier[] {
  const counted = new Set<NotedModifier>();
  for (const { strength } of stacks) for (const { note } of strength.modifiers) counted.add(note);
  const notes: NotedModifier[] = [];
  for (const note of counted) notes.push({ ...note });
  for (const { strength } of stacks) {
    for (const { note } of strength.outranked) {
      if (!counted.has(note)) notes.push({ ...note, outranked: true });
      counted.add(note);
    }
  }
  return notes;
}

/** What covers the whole side is noted once, and a party's own modifiers under its index. */
function modifiersByParty(stacks: readonly Stack[]): NotedModifier[] {
  const shared = new Map<string, NotedModifier>();
  const own: NotedModifier[] = [];
  for (const party of new Set(stacks.map((stack) => stack.party))) {
    const seen = new Map<string, number>();
    for (const note of modifiersOf(stacks.filter((stack) => stack.party === party))) {
      if (note.source === "faction" || note.source === "scenario") own.push({ ...note, party });
      else {
        // A ruleset may give the same modifier twice, and then both count.
        const text = JSON.stringify(note);
        seen.set(text, (seen.get(text) ?? 0) + 1);
        shared.set(`${seen.get(text)} ${text}`, note);
      }
    }
  }
  return [...shared.values(), ...own];
}

function ratioStep({ tables }: Battle, { lines, ratio, verdict }: Outcome): RatioStep {
  const mode = tables.rules.advantage;
  const raw = lines.defender.power.n > 0n ? over(lines.attacker.power, lines.defender.power) : undefined;
  let advantage: number | null = null;
  if (raw && mode === "overall") advantage = toFloat(advantageFactor(tables, lines));
  else if (raw && raw.n > 0n && ratio !== "endless") advantage = toFloat(over(ratio, raw));
  return {
    mode,
    raw_ratio: raw ? toFloat(raw) : null,
    advantage,
    effective_ratio: verdict.effective === "endless" ? null : toFloat(verdict.effective),
    tie: verdict.tie,
  };
}

function lossStep(
  battle: Battle,
  { lines }: Outcome,
  role: Role,
  casualties: { toll: Toll; shares: Shares },
): LossStep {
  const { rules, units, matrix } = battle.tables;
  const { toll, shares } = casualties;
  const { army, vulnerabilities } = lines[role];
  const even = Number(lines[enemyOf(role)].army.size * matrix.scale);
  const perWeight = shares.shared === 0n ? 0 : Number(shares.shared) / Number(sumBig(shares.weights));
  return {
    curve: copyCurve(rules.losses[toll.curve]),
    base_share: toFloat(toll.reading.share),
    bound: toll.reading.bound ?? null,
    multipliers: battle.forces[role].lossMultipliers,
    share: toFloat(toll.share),
    unrounded: toFloat(scale(toll.share, army.size)),
    rounding: toll.rounding,
    rounded: Number(toll.rounded),
    cap: shares.isCapped ? Number(toll.cap) : null,
    split_by: rules.losses.split_by,
    types: army.types.map((type, i) => {
      const count = Number(army.counts[i]);
      return {
        unit: at(units, type),
        count,
        vulnerability: Number(vulnerabilities[i]) / even,
        unrounded: shares.diedWhole[i] ? count : perWeight * Number(shares.weights[i]),
        rounded: at(shares.rounded, i),
        lost: at(shares.lost, i),
      };
    }),
  };
}

function plunderStep({ tables, target }: Battle, { spoils: { reading } }: Outcome): PlunderStep | null {
  if (!reading) return null;
  const { plunder } = tables.rules;
  const step: PlunderStep = {
    curve: copyCurve(plunder.share),
    share: toFloat(reading.share),
    bound: reading.bound ?? null,
  };
  if (target.kind === "npc") step.rewards = copyJson(target.rewards);
  else step.protected = plunder.protected;
  return step;
}

/** Field by field, since spreading a frozen object is slow. */
const copyCurve = ({ base, slope, inverse, min, max }: WrittenCurve): WrittenCurve => ({
  base,
  slope,
  inverse,
  min,
  max,
});
