// A battle as a Markov chain, whose transitions come from running the steps of the rules themselves.
import { at } from "../../../core/lists.js";
import { type Action, advance, type Battle, type Fate, isOver } from "../battle.js";
import type { Spend } from "./budget.js";
import type { Chain } from "./chain.js";
import { type Exchange, exchanges } from "./exchange.js";
import type { Spread } from "./spread.js";
import { type State, type States, statesOf } from "./states.js";
import { waysOf } from "./ways.js";

export interface Graph extends Chain {
  readonly fate: Fate;
  numberOf(battle: Battle): number;
  load(state: number): Battle;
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
  const known: (Spread | Exchange | undefined)[] = [];

  /** Only where dice part the ways, or are about to, is a state worth a number. */
  function runOn(battle: Battle): number {
    for (;;) {
      const isRolling = action.steps[battle.next]?.name === "roll_dice";
      advance(battle);
      if (isRolling) advance(battle);
      if (stopsAt(battle) || ways.hasRolled() || action.steps[battle.next]?.name === "roll_dice")
        return states.numberOf(battle);
    }
  }

  function explore(state: State): Spread | Exchange {
    let loaded: Battle | undefined = states.load(state);
    if (stopsAt(loaded)) return { to: [], chances: [] };
    const { name, combat } = at(action.steps, loaded.next);
    const exchange = shortcut && name === "roll_dice" && combat && exchangeOf(state, loaded, combat);
    if (exchange) return exchange;
    return ways.each(() => {
      const battle = loaded ?? states.load(state);
      loaded = undefined;
      return runOn(battle);
    });
  }

  function found(state: number): Spread | Exchange {
    while (known.length <= state) known.push(undefined);
    known[state] ??= explore(at(states.all, state));
    return known[state];
  }

  return {
    fate: ways.fate,
    spend,
    numberOf: states.numberOf,
    load: (state) => states.load(at(states.all, state)),
    after: (state) => spreadOut(found(state), states, spend),
    spill: (state, amount, into) => spill(found(state), amount, into),
  };
}

function spill(next: Spread | Exchange, amount: number, into: Float64Array): void {
  if ("frame" in next) spillPairs(next, amount, into);
  else for (const [i, state] of next.to.entries()) (into[state] as number) += amount * at(next.chances, i);
}

function spreadOut(next: Spread | Exchange, states: States, spend: Spend): Spread {
  if (!("frame" in next)) return next;
  const { frame, blocks } = next;
  const size = blocks.reduce((all, { attacker, defender }) => all + attacker.to.length * defender.to.length, 0);
  spend(size / 2);
  const [to, chances] = [new Array<number>(size), new Array<number>(size)];
  let pair = 0;
  for (const { attacker, defender } of blocks) {
    spend(2 * (attacker.to.length + defender.to.length));
    for (let i = 0; i < attacker.to.length; i++) {
      const force = attacker.to[i] as number;
      const chance = attacker.chances[i] as number;
      const row = frame.states[force];
      for (let j = 0; j < defender.to.length; j++, pair++) {
        const other = defender.to[j] as number;
        to[pair] = row?.[other] ?? states.numberIn(frame, force, other);
        chances[pair] = chance * (defender.chances[j] as number);
      }
    }
  }
  return { to, chances };
}

function spillPairs({ frame, blocks }: Exchange, amount: number, into: Float64Array): void {
  for (const { attacker, defender } of blocks) {
    const { to, chances } = defender;
    for (let i = 0; i < attacker.to.length; i++) {
      const row = frame.states[attacker.to[i] as number] as number[];
      const share = amount * (attacker.chances[i] as number);
      for (let j = 0; j < to.length; j++)
        (into[row[to[j] as number] as number] as number) += share * (chances[j] as number);
    }
  }
}
