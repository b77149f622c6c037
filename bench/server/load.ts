import autocannon from "autocannon";
import { type Call, CONNECTIONS, send } from "./game.js";

export interface Load {
  perSecond: number;
  p99Ms: number;
}

/** Keeps every connection busy for a while, with calls that must all succeed. */
export async function load(url: string, next: () => Call, seconds: number): Promise<Load> {
  const { errors, non2xx, latency, duration, ...result } = await autocannon({
    url,
    connections: CONNECTIONS,
    duration: seconds,
    requests: [{ setupRequest: (request) => ({ ...request, ...next() }) }],
  });
  if (errors + non2xx > 0)
    throw new Error(`${errors + non2xx} requests failed: ${JSON.stringify(result.statusCodeStats)}`);
  return { perSecond: result["2xx"] / duration, p99Ms: latency.p99 };
}

/** The mean time of calls that are made one after another. */
export async function millisEach(url: string, next: () => Call, count: number): Promise<number> {
  const start = performance.now();
  for (let i = 0; i < count; i++) await send(url, next());
  return (performance.now() - start) / count;
}

/** Takes measurements in turn, and gives the one whose ratio is the median. */
export async function medianOf<T extends { ratio: number }>(turns: number, measure: () => Promise<T>): Promise<T> {
  const results: T[] = [];
  for (let turn = 0; turn < turns; turn++) results.push(await measure());
  const median = results.sort((a, b) => a.ratio - b.ratio)[turns >> 1];
  if (!median) throw new RangeError("a median needs a turn");
  return median;
}
