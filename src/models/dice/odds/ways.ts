// Runs the rules once for each way that their dice can fall.
import { at } from "../../../core/lists.js";
import type { Fate } from "../battle.js";
import type { Volley } from "../volley.js";
import type { Spend } from "./budget.js";
import { volleyChances } from "./chances.js";

interface Outcome {
  hits: number;
  chance: number;
}

export interface Ways {
  readonly fate: Fate;
  /** Whether the run at hand has rolled yet. */
  hasRolled(): boolean;
  /** Calls `run` again and again, each time with other dice, and `visit` with what it gave and its chance. */
  each<T>(run: () => T, visit: (result: T, chance: number) => void): void;
}

export function waysOf(spend: Spend, outlook: Fate["outlook"]): Ways {
  const known = new Map<string, Outcome[]>();
  /** The rolls of the run at hand. It turns like an odometer, the last roll fastest. */
  let trail: { outcomes: Outcome[]; taken: number }[] = [];
  let depth = 0;
  let chance = 1;

  function outcomesOf(volley: Volley, rerolls: number): Outcome[] {
    const dice = volley.groups.map(
      ({ dice, needs, natural }) => `${dice} ${needs} ${natural?.from} ${natural?.extra_hits}`,
    );
    const key = `${dice} ${rerolls} ${volley.multipliers.map(({ times }) => times)}`;
    let outcomes = known.get(key);
    if (!outcomes) {
      outcomes = volleyChances(volley, rerolls, spend).flatMap((p, hits) => (p > 0 ? [{ hits, chance: p }] : []));
      known.set(key, outcomes);
    }
    return outcomes;
  }

  const hits: Fate["hits"] = (_battle, _side, volley, rerolls) => {
    const taken = rerolls.filter(({ take }) => take()).length;
    if (depth === trail.length) trail.push({ outcomes: outcomesOf(volley, taken), taken: 0 });
    const roll = at(trail, depth++);
    const outcome = at(roll.outcomes, roll.taken);
    chance *= outcome.chance;
    return outcome.hits;
  };

  function turn(): boolean {
    for (let last = trail.at(-1); last; last = trail.at(-1)) {
      if (++last.taken < last.outcomes.length) return true;
      trail.pop();
    }
    return false;
  }

  return {
    fate: { hits, outlook },
    hasRolled: () => depth > 0,
    each(run, visit) {
      trail = [];
      do {
        [depth, chance] = [0, 1];
        const result = run();
        visit(result, chance);
      } while (turn());
    },
  };
}
