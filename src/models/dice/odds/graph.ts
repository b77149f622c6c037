// A battle as a Markov chain, whose transitions come from running the steps of the rules themselves.
import { at } from "../../../core/lists.js";
import { type Action, advance, type Battle, type Fate, isOver } from "../battle.js";
import type { Spend } from "./budget.js";
import { type Exchange, exchanges, include, type Spread } from "./exchange.js";
import { type State, statesOf } from "./states.js";
import { waysOf } from "./ways.js";

export interface Graph {
  readonly fate: Fate;
  readonly spend: Spend;
  numberOf(battle: Battle): number;
  load(state: number): Battle;
  /** The states that follow one. An end has none. */
  after(state: number): Spread;
}

export interface GraphOptions {
  /** Ends the chain before the action's own end. */
  stopsAt?: (battle: Battle) => boolean;
  /** False takes no shortcut through a round, so that tests can hold the shortcut equal. */
  shortcut?: boolean;
}

export function graphOf(action: Action, spend: Spend, outlook: Fate["outlook"], options: GraphOptions = {}): Graph {
  const { stopsAt = isOver, shortcut = true } = options;
  const ways = waysOf(spend, outlook);
  const states = statesOf(action, ways.fate, spend);
  const exchangeOf = exchanges(action.setup, states, ways);
  /** An exchange is kept as its two halves: their product would take most of the memory. */
  const known = new Map<number, Spread | Exchange>();

  /** Only where dice part the ways, or are about to, is a state worth a number. */
  function runOn(battle: Battle): number {
    do advance(battle);
    while (!stopsAt(battle) && !ways.hasRolled() && action.steps[battle.next]?.name !== "roll_dice");
    return states.numberOf(battle);
  }

  function explore(state: State): Spread | Exchange {
    const spread: Spread = { to: [], chances: [] };
    let loaded: Battle | undefined = states.load(state);
    if (stopsAt(loaded)) return spread;
    const { name, combat } = at(action.steps, loaded.next);
    const exchange = shortcut && name === "roll_dice" && combat && exchangeOf(state, loaded, combat);
    if (exchange) return exchange;
    const run = () => {
      const battle = loaded ?? states.load(state);
      loaded = undefined;
      return runOn(battle);
    };
    ways.each(run, (next, chance) => include(spread, next, chance));
    return spread;
  }

  function pairs({ frame, attacker, defender }: Exchange): Spread {
    const size = attacker.to.length * defender.to.length;
    spend(size / 2 + 2 * (attacker.to.length + defender.to.length));
    const [to, chances] = [new Array<number>(size), new Array<number>(size)];
    for (let i = 0, pair = 0; i < attacker.to.length; i++) {
      const [force, chance] = [attacker.to[i] as number, attacker.chances[i] as number];
      const row = frame.states[force];
      for (let j = 0; j < defender.to.length; j++, pair++) {
        const other = defender.to[j] as number;
        to[pair] = row?.[other] ?? states.numberIn(frame, force, other);
        chances[pair] = chance * (defender.chances[j] as number);
      }
    }
    return { to, chances };
  }

  return {
    fate: ways.fate,
    spend,
    numberOf: states.numberOf,
    load: (state) => states.load(at(states.all, state)),
    after(state) {
      let found = known.get(state);
      if (!found) {
        found = explore(at(states.all, state));
        known.set(state, found);
      }
      return "frame" in found ? pairs(found) : found;
    },
  };
}
