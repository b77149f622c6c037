// Nothing here waits for a timer: whoever opens a realm first works out all that has happened to it. The timer only sees
// to it that somebody does, so that the player hears of it.
import { finishWorks } from "../defence/works.js";
import { earliest } from "../time.js";
import type { Realm, Turn } from "../turn/turn.js";
import { expire } from "./buffs.js";
import { produce } from "./production.js";
import { finishResearch } from "./research.js";
import { deliver } from "./training.js";

export function catchUp(turn: Turn, realm: Realm): void {
  if (turn.now < realm.settled_at) return;
  produce(turn.world.economy, realm, turn.now);
  deliver(turn, realm);
  finishResearch(turn, realm);
  finishWorks(turn, realm);
  expire(turn, realm);
  realm.settled_at = turn.now;
}

export const nextDue = ({ training, research, works, holdings }: Realm): number | null =>
  earliest([
    ...[...training, ...works].map(({ done_at }) => done_at),
    research?.done_at,
    ...holdings.map((it) => it.expires_at),
  ]);
