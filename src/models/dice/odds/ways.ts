// Runs the rules once for each way that their dice can fall.
import { at } from "../../../core/lists.js";
import type { Fate } from "../battle.js";
import type { Volley } from "../volley.js";
import type { Spend } from "./budget.js";
import { volleyChances } from "./chances.js";
import { include, type Spread } from "./spread.js";

export interface Ways {
  readonly fate: Fate;
  /** Whether the run at hand has rolled yet. */
  hasRolled(): boolean;
  /** Calls `run` again and again, each time with other dice, and gives the numbers that it returns. */
  each(run: () => number): Spread;
  /** The hits of the one volley that `run` fires, if any, from a single run. */
  spreadOf(run: () => void): Spread;
}

function rememberedOutcomes(spend: Spend) {
  const known = new Map<string, Spread>();
  return (volley: Volley, rerolls: number): Spread => {
    const dice = volley.groups.map(
      ({ dice, needs, natural }) => `${dice} ${needs} ${natural?.from} ${natural?.extra_hits}`,
    );
    const key = `${dice} ${rerolls} ${volley.multipliers.map(({ times }) => times)}`;
    let outcomes = known.get(key);
    if (!outcomes) {
      outcomes = { to: [], chances: [] };
      for (const [hits, p] of volleyChances(volley, rerolls, spend).entries()) if (p > 0) include(outcomes, hits, p);
      known.set(key, outcomes);
    }
    return outcomes;
  };
}

export function waysOf(spend: Spend, outlook: Fate["outlook"]): Ways {
  const outcomesOf = rememberedOutcomes(spend);
  /** The rolls of the run at hand. It turns like an odometer, the last roll fastest. */
  let trail: { outcomes: Spread; taken: number }[] = [];
  let depth = 0;
  let chance = 1;

  const hits: Fate["hits"] = (_battle, _side, volley, rerolls) => {
    const taken = rerolls.filter(({ take }) => take()).length;
    if (depth === trail.length) trail.push({ outcomes: outcomesOf(volley, taken), taken: 0 });
    const roll = at(trail, depth++);
    chance *= at(roll.outcomes.chances, roll.taken);
    return at(roll.outcomes.to, roll.taken);
  };

  function turn(): boolean {
    for (let last = trail.at(-1); last; last = trail.at(-1)) {
      if (++last.taken < last.outcomes.to.length) return true;
      trail.pop();
    }
    return false;
  }

  return {
    fate: { hits, outlook },
    hasRolled: () => depth > 0,
    each(run) {
      const spread: Spread = { to: [], chances: [] };
      trail = [];
      do {
        depth = 0;
        chance = 1;
        const result = run();
        include(spread, result, chance);
      } while (turn());
      return spread;
    },
    spreadOf(run) {
      trail = [];
      depth = 0;
      run();
      // A roll that the enemy always has made again is replaced by the last.
      return trail.at(-1)?.outcomes ?? { to: [0], chances: [1] };
    },
  };
}
