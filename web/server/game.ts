import { createContext, useCallback, useContext } from "react";
import type { Rules } from "../../src/engine/models.js";
import type { RatioRules } from "../../src/models/ratio/types.js";
import type { MarchesView } from "../../src/server/armies/view.js";
import type { DiplomacyView } from "../../src/server/diplomacy/view.js";
import type { RealmView } from "../../src/server/economy/view.js";
import type { WorldView } from "../../src/server/world/routes.js";
import { fetchRules } from "../engine/rules.js";
import { type Async, useAsync } from "../engine/use-async.js";
import { call, endpoint } from "./call.js";
import { isLost } from "./connection.js";
import { useStore } from "./store.js";

/** What every section of the campaign may count on. All of it is live. */
export interface Game {
  world: WorldView;
  /** The world's ratio ruleset. */
  rules: RatioRules;
  me: RealmView;
  marches: MarchesView;
  diplomacy: DiplomacyView;
}

export const GameContext = createContext<Game | undefined>(undefined);

export function useGame(): Game {
  const game = useContext(GameContext);
  if (!game) throw new Error("useGame needs the campaign's frame around it.");
  return game;
}

const getRuleset = endpoint<object, { hash: string }>("GET /game/rulesets/:hash");
const fetched = new Map<string, Rules>();

/** Any ruleset that the world has or had, with its model loaded. */
export function useRuleset(hash: string | undefined): Async<Rules | undefined> {
  const lost = useStore(isLost);
  return useAsync(
    useCallback(async () => {
      if (hash === undefined) return undefined;
      if (!fetched.has(hash) && !lost) fetched.set(hash, await fetchRules(await call(getRuleset, { hash })));
      return fetched.get(hash);
    }, [hash, lost]),
  );
}
