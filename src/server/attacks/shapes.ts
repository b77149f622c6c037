// What attacks on the map and on the Tower have in common, on the wire.
import * as z from "zod";
import type { Counts } from "../../core/input/fields.js";
import type { RatioReport } from "../../models/ratio/report.js";
import { amounts, anyCounts, document, given, instant } from "../http/fields.js";
import { iso } from "../time.js";
import type { Realm, Turn } from "../turn/turn.js";
import { fight, figuresOf, fingerprintOf, type Target } from "./fight.js";

export const armyFields = { units: anyCounts("How many of each unit to send.") };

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

/** The army need not be at hand, so that a player can see what is worth training. */
export function preview(turn: Turn, attacker: Realm, units: Counts, target: Target, asOf = turn.now): PreviewView {
  const report = fight(turn, attacker, units, target);
  return { ...figuresOf(report), fingerprint: fingerprintOf(turn, target, report), as_of: iso(asOf), report };
}
