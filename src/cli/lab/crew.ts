import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { type Jobs, jobsFor, type Setting } from "./jobs.js";

/** Each thread holds its own copy of the engine, so more than this costs memory for little gain. */
const USUAL_THREADS = 4;
/** Starting workers takes about this long, so shorter work is done sooner without them. */
const WORTH_THREADS_MS = 300;

type Input<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
type Output<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

/** Does a job on each input, and yields the results in the inputs' order, so the number of threads never shows in them. */
export async function* spread<Name extends keyof Jobs>(
  setting: Setting,
  name: Name,
  inputs: Iterable<Input<Name>> | AsyncIterable<Input<Name>>,
  threads = Math.min(USUAL_THREADS, availableParallelism()),
): AsyncGenerator<Output<Name>> {
  const here = jobsFor(setting)[name] as (input: Input<Name>) => Output<Name> | Promise<Output<Name>>;
  const start = performance.now();
  const waiting: Promise<Output<Name>>[] = [];
  let pool: Piscina | undefined;
  try {
    for await (const input of inputs) {
      if (!pool && threads > 1 && performance.now() - start > WORTH_THREADS_MS) pool = await poolOf(setting, threads);
      if (!pool) yield await here(input);
      else {
        const result = pool.run(input, { name });
        // It is awaited in its turn; until then a failure must not count as unhandled.
        result.catch(() => {});
        waiting.push(result);
        // Enough ahead that one slow job idles no thread, and few enough to bound the memory.
        if (waiting.length > 16 * threads) yield await (waiting.shift() as Promise<Output<Name>>);
      }
    }
    for (const result of waiting) yield await result;
  } finally {
    await pool?.destroy();
  }
}

async function poolOf(workerData: Setting, threads: number): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  const filename = new URL("worker.js", import.meta.url).href;
  const resourceLimits = { maxYoungGenerationSizeMb: 16 };
  return new Piscina({
    filename,
    workerData,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: 1,
    resourceLimits,
  });
}
