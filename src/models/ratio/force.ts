import { fail } from "../../core/errors.js";
import type { Counts } from "../../core/input/fields.js";
import { LIMITS } from "../../core/limits.js";
import { at, entry, sum } from "../../core/lists.js";
import { type Fraction, ONE, times } from "../../core/numbers/fraction.js";
import { exact } from "../../core/numbers/written.js";
import type { Role } from "../../core/roles.js";
import { countsInOrder } from "../../core/scenario.js";
import { type Circumstances, keyOf, lossMultipliers, sideModifiers, wallModifiers } from "./circumstances.js";
import type { Cancellation, LossStep } from "./report.js";
import { MOST_UNITS } from "./ruleset.js";
import type { RatioDefender, RatioParty } from "./scenario.js";
import { type Applied, applying, type Strengths, strengthsUnder } from "./strength.js";
import type { Tables } from "./tables.js";

/** One owner's troops. Lists are in the ruleset's order of units. */
export interface Party {
  readonly counts: readonly number[];
  readonly strengths: Strengths;
}

/** A side, ready to fight. */
export interface Force {
  readonly role: Role;
  /** The leader, then the allies. */
  readonly parties: readonly Party[];
  /** Those of the leader's units that man the walls. */
  readonly garrison: Party | undefined;
  readonly lossMultipliers: LossStep["multipliers"];
  readonly lossFactor: Fraction;
  readonly cancelled: readonly Cancellation[];
}

const MOST_KNOWN_STRENGTHS = 512;

export function muster(tables: Tables, side: RatioDefender, units: Counts, circumstances: Circumstances): Force {
  const { role, factionCancelledBy: by } = circumstances;
  const owners = [side, ...(side.allies ?? [])];
  if (sum(owners.map(({ modifiers }) => modifiers?.length ?? 0)) > LIMITS.modifiersPerSide) {
    fail("limit_exceeded", [role], `has more than ${LIMITS.modifiersPerSide} modifiers, with its allies'`);
  }
  const parties = owners.map((owner, i) => ({
    counts: countsInOrder(tables.units, (i > 0 && owner.units) || units),
    strengths: partyStrengths(tables, owner, circumstances),
  }));

  const cancelled = [...circumstances.heroesRemoved];
  if (by !== undefined) {
    for (const name of new Set(owners.map(({ faction }) => faction))) {
      if (name !== undefined) cancelled.push({ side: role, kind: "faction", name, by });
    }
  }
  const multipliers = lossMultipliers(circumstances);
  return {
    role,
    parties,
    garrison: side.garrison && garrisonOf(tables, side.garrison, at(parties, 0), circumstances.walls),
    lossMultipliers: multipliers,
    lossFactor: multipliers.reduce((product, { loss_multiplier }) => times(product, exact(loss_multiplier)), ONE),
    cancelled,
  };
}

function partyStrengths(tables: Tables, party: Omit<RatioParty, "units">, circumstances: Circumstances): Strengths {
  const { role, factionCancelledBy } = circumstances;
  const faction = factionCancelledBy === undefined ? party.faction : undefined;
  const key = `${faction ?? ""} ${keyOf(circumstances)}`;
  let given = tables.knownStrengths.get(key);
  if (!given) {
    const bonuses = faction === undefined ? [] : entry(tables.rules.factions, faction).modifiers;
    const modifiers = [...applying(tables, role, bonuses, "faction", faction), ...sideModifiers(tables, circumstances)];
    given = strengthsUnder(tables, role, modifiers);
    if (tables.knownStrengths.size >= MOST_KNOWN_STRENGTHS) tables.knownStrengths.clear();
    tables.knownStrengths.set(key, given);
  }
  return party.modifiers ? withMore(tables, role, given, applying(tables, role, party.modifiers, "scenario")) : given;
}

function withMore(tables: Tables, role: Role, strengths: Strengths, more: readonly Applied[]): Strengths {
  return more.length === 0 ? strengths : strengthsUnder(tables, role, [...strengths.modifiers, ...more]);
}

function garrisonOf(tables: Tables, garrison: Counts, leader: Party, level: number): Party {
  const { walls } = tables.rules;
  const counts = countsInOrder(tables.units, garrison);
  for (const [i, unit] of tables.units.entries()) {
    if (at(counts, i) <= at(leader.counts, i)) continue;
    fail("invalid_value", ["defender", "garrison", unit], `comes out of units, which has only ${leader.counts[i]}`);
  }
  const room = level * (walls?.garrison_per_level ?? 0);
  if (sum(counts) > room) {
    fail(
      "limit_exceeded",
      ["defender", "garrison"],
      `has ${sum(counts)} units, but walls of level ${level} hold ${room}`,
    );
  }
  const bonus = wallModifiers(tables, "garrison", level, walls?.garrison_bonus_per_level);
  return { counts, strengths: withMore(tables, "defender", leader.strengths, bonus) };
}

/** The same force with other counts for its leader. The garrison shrinks to what is there. */
export function withArmy(force: Force, counts: readonly number[]): Force {
  const { parties, garrison } = force;
  return {
    ...force,
    parties: parties.with(0, { counts, strengths: at(parties, 0).strengths }),
    garrison: garrison && { ...garrison, counts: garrison.counts.map((count, i) => Math.min(count, at(counts, i))) },
  };
}

/** The whole side's count of each type. */
export function countsOf({ role, parties }: Force, units: readonly string[]): readonly number[] {
  if (parties.length === 1) return at(parties, 0).counts;
  return units.map((unit, i) => {
    const count = sum(parties.map(({ counts }) => at(counts, i)));
    if (count > MOST_UNITS) fail("limit_exceeded", [role, "units", unit], "is over 10^12, with the allies'");
    return count;
  });
}
