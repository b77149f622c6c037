// The pieces of long work. The same functions run on the main thread and in workers.
import "../../engine/all-models.js";
import { pick } from "../../core/input/tidy.js";
import { isMapping } from "../../core/json.js";
import { type Game, gameOf, isBundled } from "../../engine/load.js";
import { blankLedger, type Ledger, noteError, replay } from "../../lab/balance/impact.js";
import { type Done, planStudy, type Study } from "../../lab/balance/study.js";
import { at, findGame } from "../files/rules.js";
import { type Lines, lineDocuments } from "../files/stream.js";

/** What every job of a run shares. */
export interface Setting {
  /** A bundled version, or a resolved ruleset. */
  rules: unknown;
  budget: number | undefined;
  mostFlips: number;
}

export function jobsFor({ rules, budget, mostFlips }: Setting) {
  const game: Game = gameOf(rules);
  let study: Study | undefined;
  return {
    studyTask(index: number): Done {
      study ??= planStudy(game, budget);
      return study.tasks[index]?.() ?? {};
    },

    async replayLines(lines: Lines): Promise<Ledger> {
      const ledger = blankLedger(mostFlips);
      for (const document of lineDocuments(lines)) {
        try {
          const item = await document.read();
          const source = isMapping(item) && !("format" in item) ? pick(item, "rules") : undefined;
          const needsFile = source && !(typeof source === "string" && isBundled(source));
          replay(
            ledger,
            game,
            document.line,
            item,
            needsFile ? await at("rules", findGame(source, lines.folder)) : undefined,
          );
        } catch (error) {
          noteError(ledger, document.line, error);
        }
      }
      return ledger;
    },
  };
}

export type Jobs = ReturnType<typeof jobsFor>;
