import "./jitless.js";
import { JOBS, type JobName } from "./jobs.js";
import { type Problem, problemOf } from "./problem.js";

export type Answer<T = unknown> = { progress: number } | { value: T } | { problem: Problem };

const answer = (message: Answer) => postMessage(message);

addEventListener("message", async ({ data }: MessageEvent<{ name: JobName; input: never }>) => {
  let told = 0;
  function onProgress(done: number, all: number): void {
    if (done / all - told < 0.02) return;
    told = done / all;
    answer({ progress: told });
  }
  try {
    answer({ value: await JOBS[data.name](data.input, onProgress) });
  } catch (error) {
    answer({ problem: problemOf(error) });
  }
});
