import { entry } from "../../core/lists.js";
import { everywhere } from "./battle.js";
import { fitsRole } from "./clauses.js";
import type { DiceWarning } from "./report.js";
import type { Setup } from "./setup.js";

export function warningsOf(setup: Setup): DiceWarning[] {
  const { rules, units } = setup.tables;
  const warnings: DiceWarning[] = [];
  for (const [who, { name: player, faction, effects, clauses, count }] of setup.players.entries()) {
    if (faction !== undefined) {
      const owned = everywhere(setup, count);
      for (const { what, unit } of entry(rules.factions, faction).not_modelled) {
        if (unit === undefined || owned[units.indexOf(unit)])
          warnings.push({ code: "not_modelled", player, source: faction, what });
      }
    }
    const innate = faction === undefined ? [] : entry(rules.factions, faction).effects;
    for (const source of effects) {
      const what = entry(rules.effects, source).not_modelled;
      if (what !== undefined) warnings.push({ code: "not_modelled", player, source, what });
      const own = innate.includes(source) ? [] : clauses.filter((clause) => clause.source === source);
      if (own.length > 0 && !own.some((clause) => fitsRole(clause, who)))
        warnings.push({ code: "wrong_role", player, source });
    }
  }
  return warnings;
}
