// The state of a battle, and the two things that the rules ask of the world: dice and decisions.
import type { Counts } from "../../core/input/fields.js";
import { at } from "../../core/lists.js";
import type { DiceChoice, Happening, Question, StepName } from "./report.js";
import type { ReadScenario } from "./scenario.js";
import { ATTACKER, type Player, type Setup, SPACE } from "./setup.js";
import type { Volley } from "./volley.js";

/** All that can change about one player. Units are counted by slot: `place × unit types + unit`. */
export interface Force {
  count: number[];
  damaged: number[];
  /** Those of the damaged that sustained in this round. */
  sustained: number[];
  /** By unit: those that an effect added. */
  gained: number[];
  /** By card: the uses left. */
  uses: number[];
  /** By clause: 1 while it is in force after being played. */
  active: number[];
  /** `stranded`: it won a space combat, and then all its ships were removed for lack of capacity. */
  presence: "here" | "retreated" | "withdrew" | "stranded";
}

/** One player's side of a meeting. */
export interface Side {
  readonly who: number;
  readonly foe: number;
  readonly place: number;
}

/** A chance to reroll any dice. `take` says whether its owner does, and pays for it. */
export interface Reroll {
  readonly source: string;
  take(): boolean;
}

/** Real dice, or a solver that follows each way that they could fall. */
export interface Fate {
  hits(battle: Battle, side: Side, volley: Volley, rerolls: readonly Reroll[]): number;
  /** The chance that a side wins the combat at hand if nobody retreats. */
  outlook(battle: Battle, side: Side): number;
}

/** Keeps the log and takes decisions. Without one, nothing is written and every choice is the default. */
export interface Clerk {
  note(battle: Battle, side: Side, happening: Happening): void;
  ask(battle: Battle, side: Side, question: Question, byDefault: () => DiceChoice): DiceChoice;
}

export interface Step {
  readonly name: StepName;
  /** The attacker's side of the combat that it belongs to, if any. */
  readonly combat?: Side;
  run(battle: Battle): void;
}

/** A setup with the steps that it goes through. */
export interface Action {
  readonly setup: Setup;
  readonly steps: readonly Step[];
  /** Stops a combat after so many rounds, undecided. */
  readonly lastRound?: number;
  /** Nobody chooses to leave, as `Fate.outlook` assumes. */
  readonly toTheDeath?: boolean;
}

/** A scenario that has been read, with the action that it describes. */
export interface Opened {
  readonly scenario: ReadScenario;
  readonly action: Action;
}

export interface Battle {
  readonly action: Action;
  readonly setup: Setup;
  readonly fate: Fate;
  readonly clerk: Clerk | undefined;
  readonly forces: Force[];
  /** The step after the one that is running. */
  next: number;
  /** 0 outside combat. */
  round: number;
  /** The player whose retreat stands this round, or `NOBODY`. */
  announced: number;
  /** Rolled and not yet assigned: against the attacker, and against the defender. */
  hits: [number, number];
  /** A bit for each place where the attacker has landed. */
  invaded: number;
}

export const NOBODY = -1;

function neverAsked(): never {
  throw new TypeError("this battle is only looked at, not fought");
}

/** The fate of a battle that is only looked at as it begins. */
export const UNROLLED: Fate = { hits: neverAsked, outlook: neverAsked };

export function begin(action: Action, fate: Fate, clerk?: Clerk): Battle {
  const { setup } = action;
  const forces = setup.players.map(
    ({ count, damaged, uses, clauses }): Force => ({
      count: count.slice(),
      damaged: damaged.slice(),
      sustained: count.map(() => 0),
      gained: noUnits(setup),
      uses: uses.slice(),
      active: clauses.map(() => 0),
      presence: "here",
    }),
  );
  return { action, setup, fate, clerk, forces, next: 0, round: 0, announced: NOBODY, hits: [0, 0], invaded: 0 };
}

export const isOver = (battle: Battle): boolean => battle.next >= battle.action.steps.length;

export function advance(battle: Battle): void {
  at(battle.action.steps, battle.next++).run(battle);
}

export function fightOut(battle: Battle): Battle {
  while (!isOver(battle)) advance(battle);
  return battle;
}

export const across = ({ who, foe, place }: Side): Side => ({ who: foe, foe: who, place });
export const bothSides = (side: Side): [Side, Side] => [side, across(side)];
export const attacking = (foe: number, place: number): Side => ({ who: ATTACKER, foe, place });
export const defendersOf = ({ players }: Setup): number[] => players.map((_, who) => who).slice(1);
export const planetPlaces = ({ planets }: Setup): number[] => planets.map((_, i) => i + 1);

export const playerOf = (battle: Battle, { who }: Side): Player => battle.setup.players[who] as Player;
export const forceOf = (battle: Battle, { who }: Side): Force => battle.forces[who] as Force;
export const firstSlot = (battle: Battle, { place }: Side): number => place * battle.setup.tables.units.length;
export const noUnits = ({ tables }: Setup): number[] => tables.units.map(() => 0);

/** A side's share of a list by slot, as a list by unit. */
export function here(battle: Battle, side: Side, bySlot: readonly number[] = forceOf(battle, side).count): number[] {
  const first = firstSlot(battle, side);
  return bySlot.slice(first, first + battle.setup.tables.units.length);
}

/** A list by slot, summed over the places. */
export function everywhere({ tables }: Setup, bySlot: readonly number[]): number[] {
  const types = tables.units.length;
  const total = bySlot.slice(0, types);
  for (let slot = types; slot < bySlot.length; slot++) add(total, slot % types, bySlot[slot] as number);
  return total;
}

export function add(list: number[], index: number, amount: number): void {
  list[index] = (list[index] as number) + amount;
}

/** The unit types that fight in a side's place, in the order that it loses them. */
export function lineOf(battle: Battle, side: Side): readonly number[] {
  const player = playerOf(battle, side);
  return side.place === SPACE ? player.ships : player.troops;
}

/** Whether a side has ships in space, or ground forces on its planet. */
export function stands(battle: Battle, side: Side): boolean {
  const { count, presence } = forceOf(battle, side);
  if (side.place === SPACE && presence !== "here") return false;
  const first = firstSlot(battle, side);
  for (const unit of lineOf(battle, side)) if (count[first + unit]) return true;
  return false;
}

export const isContested = (battle: Battle, side: Side): boolean =>
  stands(battle, side) && stands(battle, across(side));

/** A list by unit as a document has it: by name, without the zeros. */
export function named({ tables }: Setup, byUnit: readonly number[]): Counts {
  const counts: Counts = {};
  for (let unit = 0; unit < byUnit.length; unit++) {
    if (byUnit[unit]) counts[tables.units[unit] as string] = byUnit[unit] as number;
  }
  return counts;
}
