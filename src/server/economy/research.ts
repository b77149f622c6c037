import { entry } from "../../core/lists.js";
import { negated, post } from "../ledger/post.js";
import { refuse } from "../problem.js";
import { SECOND_MS } from "../time.js";
import { type Realm, type Turn, tell } from "../turn/turn.js";
import { gain, givenBy, holdingOf } from "./modifiers.js";

export function startResearch(turn: Turn, realm: Realm, research: string): void {
  const { cost, seconds, requires } = entry(turn.world.economy.research, research);
  if (holdingOf(realm, "research", research)) refuse("already_exists", `You have ${research} already.`, "research");
  if (realm.research) refuse("busy", `Research on ${realm.research.research} must finish first.`, "research");
  const missing = requires.find((needed) => !holdingOf(realm, "research", needed));
  if (missing) refuse("locked", `${research} needs the research ${missing}.`, "research");
  post(turn, realm, { reason: "research", ref: research, resources: negated(cost), field: "research" });
  realm.research = { research, starts_at: turn.now, done_at: turn.now + seconds * SECOND_MS };
  finishResearch(turn, realm);
}

export function finishResearch(turn: Turn, realm: Realm): void {
  if (!realm.research || realm.research.done_at > turn.now) return;
  const { research: key, done_at } = realm.research;
  gain(turn, realm, { source: "research", key, expires_at: null, modifiers: givenBy(turn.world, "research", key) });
  tell(turn, realm.id, "research_done", { research: key }, done_at);
  realm.research = null;
}
