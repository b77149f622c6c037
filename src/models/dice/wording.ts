import type { Counts } from "../../core/input/fields.js";
import { amounts, figure } from "../../core/report/figures.js";
import type { DiceWarning } from "./report.js";

export const words = (id: string): string => id.replaceAll("_", " ");
export const signed = (value: number): string => (value < 0 ? `${value}` : `+${value}`);
export const counted = (count: number, one: string, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;

/** A player as the subject of a sentence. Those who are named only by their role take an article. */
export const subject = (player: string): string =>
  player === "attacker" || player === "defender" ? `the ${player}` : player;

export function holding(units: Counts, damaged: Counts): string {
  return amounts(units) + (Object.keys(damaged).length > 0 ? ` (damaged: ${amounts(damaged)})` : "");
}

export const warning = ({ player, source, what }: DiceWarning): string =>
  `Warning: not modelled for ${subject(player)} (${source}): ${what}.`;
