// What all attacks have in common, on the wire.
import * as z from "zod";
import { distinct, id } from "../../core/input/fields.js";
import type { RatioReport } from "../../models/ratio/report.js";
import { amounts, anyCounts, document, given, instant } from "../http/fields.js";
import { refuse } from "../problem.js";
import { iso } from "../time.js";
import type { Turn } from "../turn/turn.js";
import { fight, figuresOf, fingerprintOf, type Target } from "./fight.js";
import { intelOn } from "./intel.js";
import type { Side } from "./sides.js";

export const armyFields = {
  units: anyCounts("How many of each unit to send."),
  heroes: distinct(id()).optional().describe("Absent: all that are at home."),
  stance: id().optional().describe("Absent: your own."),
};

export const insistence = {
  if_unchanged: given(/^[\w-]{43}$/, "a preview's fingerprint")
    .optional()
    .describe("A preview's fingerprint. The attack is refused if anything in that fight has changed since."),
};

export const hints = z
  .array(z.object({ unit: z.string(), advantage: z.number() }))
  .describe("What to bring, best first.");

export const figures = z.object({
  result: z.enum(["victory", "defeat"]).describe("For the attacker."),
  combat_ratio: z.number().nullable().describe("Null where there were no defenders."),
  attacker_losses: amounts,
  defender_losses: amounts,
  plunder: amounts,
});

export const attackView = figures.extend({ combat_log_id: z.string() });
export type AttackView = z.infer<typeof attackView>;

export const previewView = figures.extend({
  fingerprint: z.string().describe("For an attack's if_unchanged."),
  as_of: instant.describe("When the defender was as this preview has it."),
  report: document<RatioReport>("The engine's whole report, with its warnings."),
});
export type PreviewView = z.infer<typeof previewView>;

/** The fight as the viewer may know it, at a time; undefined where they know nothing of the enemy. */
export async function foresee(turn: Turn, viewer: string, attackers: Side, target: Target, time = turn.now) {
  const known = await intelOn(turn, viewer, target);
  if (!known) return undefined;
  const { report } = fight(turn, attackers, { ...target, defender: known.defender }, time);
  return { ...figuresOf(report), fingerprint: fingerprintOf(turn, target, report), as_of: iso(known.asOf), report };
}

/** `field` is the part of the request that names the target, if any does. */
export async function preview(turn: Turn, attackers: Side, target: Target, field?: string): Promise<PreviewView> {
  return (
    (await foresee(turn, attackers.troops[0].realm.id, attackers, target)) ??
    refuse("no_intel", "You have not met this player in battle, so their army is unknown.", field)
  );
}
