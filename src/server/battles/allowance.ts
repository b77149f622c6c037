// Hosted battles are fought on the event loop, since a turn holds locks and must not wait in a queue for a thread. The
// limits on a side keep each step short, and this keeps one player from taking step after step of the longest kind.
import { Problem } from "../problem.js";
import { SECOND_MS } from "../time.js";

/** A player may use this share of a process's time, and run ahead of it by `BURST_MS` of work. */
const SHARE = 0.1;
const BURST_MS = 2000;

export function allowance(clock: () => number = () => performance.now()) {
  /** When each player's work so far is paid off. Those who have been quiet longest come first. */
  const paidAt = new Map<string, number>();

  return function spend<T>(player: string, work: () => T): T {
    const began = clock();
    for (const [debtor, time] of paidAt) {
      if (time > began) break;
      paidAt.delete(debtor);
    }
    const owedUntil = Math.max(began, paidAt.get(player) ?? 0);
    const retryAfterSeconds = Math.ceil((owedUntil - began - BURST_MS / SHARE) / SECOND_MS);
    if (retryAfterSeconds > 0) {
      const detail = `Your battles have had their share of the server's time. Try again in ${retryAfterSeconds} s.`;
      throw new Problem("rate_limited", detail, { retryAfterSeconds });
    }
    try {
      return work();
    } finally {
      paidAt.delete(player);
      paidAt.set(player, owedUntil + (clock() - began) / SHARE);
    }
  };
}
