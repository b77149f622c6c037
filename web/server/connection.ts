// Whether the server answers, and whether what was read from it still holds.
import { storeOf } from "./store.js";

const [FIRST_PROBE_MS, SLOWEST_PROBE_MS] = [500, 5000];
/** Changes come in bursts, such as a write's answer and its events. One refresh serves them all. */
const GATHER_MS = 30;
/** In a fast world they never stop, and refreshes slow down to stay under the server's rate limit. */
const BUSY = { refreshes: 12, withinMs: 30_000, gatherMs: 2000 };

export const isLost = storeOf(false);
/** Goes up whenever the server's state may have changed. Every query on show then asks again. */
export const revision = storeOf(0);

let isGathering = false;
let recent: number[] = [];

/** For the player's own doing, which never waits. */
export const refreshNow = (): void => revision.set(revision.get() + 1);

export function refresh(): void {
  if (isGathering) return;
  isGathering = true;
  recent = [...recent.filter((at) => at > performance.now() - BUSY.withinMs), performance.now()];
  setTimeout(
    () => {
      isGathering = false;
      revision.set(revision.get() + 1);
    },
    recent.length > BUSY.refreshes ? BUSY.gatherMs : GATHER_MS,
  );
}

let nextProbe: ReturnType<typeof setTimeout> | undefined;

export async function probe(waitMs = FIRST_PROBE_MS): Promise<void> {
  const answer = await fetch("./game/world", { signal: AbortSignal.timeout(SLOWEST_PROBE_MS) }).catch(() => undefined);
  if (answer && answer.status < 500) return noteFound();
  clearTimeout(nextProbe);
  if (isLost.get()) nextProbe = setTimeout(() => probe(Math.min(waitMs * 1.5, SLOWEST_PROBE_MS)), waitMs);
}

export function noteLost(): void {
  if (isLost.get()) return;
  isLost.set(true);
  nextProbe = setTimeout(probe, FIRST_PROBE_MS);
}

export function noteFound(): void {
  if (!isLost.get()) return;
  clearTimeout(nextProbe);
  isLost.set(false);
  refresh();
}

/** Waits so long, or until a lost server is back. */
export function pause(ms: number): Promise<void> {
  return new Promise((resume) => {
    const end = () => {
      clearTimeout(timer);
      unsubscribe();
      resume();
    };
    const timer = setTimeout(end, ms);
    const unsubscribe = isLost.subscribe(() => isLost.get() || end());
  });
}
