import "../../engine/all-models.js";
import type { MessagePort } from "node:worker_threads";
import { type Job, type Outcome, perform } from "./jobs.js";

export interface Task {
  job: Job;
  /** Hears when the work begins, so that neither the queue nor a thread's start counts against its budget. */
  began: MessagePort;
}

export default function run({ job, began }: Task): Outcome {
  began.postMessage(null);
  return perform(job);
}
