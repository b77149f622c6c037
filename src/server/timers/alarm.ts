// Timed work. The game's own rows say what is due, and pg-boss is the alarm clock that all processes share: one job for
// the next moment that anything is due, however much is. A lost job makes work late, and never loses or doubles it.
import { setTimeout } from "node:timers/promises";
import type { Context } from "../context.js";
import { gameTime } from "../time.js";
import { type Chore, runChores } from "./chore.js";
import { QUEUES, type Queue, startJobs } from "./jobs.js";
import { sweep } from "./sweep.js";

const POLL_MS = 250;
/** Alarms are rounded up to this, so that processes which ask for the same one share it. */
const SLOT_MS = 100;
/** It rings at least this often, in case a process died between a commit and setting its alarm. */
const LONGEST_SLEEP_MS = 30_000;
const SWEEP_EVERY_MS = 5 * 60_000;
const AFTER_FAILURE_MS = 1000;

export interface Alarm {
  /** Sees to it that the chores run once this game time has come. */
  setFor(time: number): void;
  ringNow(): void;
}

export interface RunningAlarm extends Alarm {
  stop(): Promise<void>;
}

export async function startAlarm(
  context: Context,
  chores: readonly Chore[],
  onError: (error: unknown) => void,
): Promise<RunningAlarm> {
  const boss = await startJobs(context.jobs, onError);
  const stopping = new AbortController();
  const { signal } = stopping;
  /** The real time of a job that is known to be waiting. Whatever is due later, that job will find. */
  let waiting = 0;
  let sending: Promise<unknown> = Promise.resolve();
  /** Work that this process does next, job or no job. */
  const owed = new Set<Queue>(["chores"]);
  const send = (queue: Queue, at: number, singletonKey = "") =>
    boss.send(queue, {}, { startAfter: new Date(at), singletonKey });

  function setFor(time: number | null): void {
    const { clock } = context.worlds.current();
    const now = Date.now();
    const sleep = time === null ? LONGEST_SLEEP_MS : (time - gameTime(clock, context.clock())) / clock.speed;
    const slot = sleep < LONGEST_SLEEP_MS ? SLOT_MS : LONGEST_SLEEP_MS;
    const at = Math.ceil((now + (sleep < LONGEST_SLEEP_MS ? Math.max(1, sleep) : 1)) / slot) * slot;
    if (signal.aborted || (waiting > now && waiting <= at)) return;
    waiting = at;
    sending = sending
      .then(() => send("chores", at, String(at)))
      .catch(() => {
        waiting = 0;
      });
  }

  const work: Record<Queue, () => Promise<void>> = {
    chores: async () => setFor(await runChores(context, chores, signal)),
    async sweep() {
      await send("sweep", Date.now() + SWEEP_EVERY_MS);
      await sweep(context);
    },
  };

  // Not `boss.work`, which leaves a rejection unhandled if the database goes away just as a job ends.
  async function poll(queue: Queue): Promise<void> {
    // Its job may have gone to a process that then died, or to a fetch whose answer was lost, which pg-boss does not report.
    if (queue === "chores" && waiting < Date.now() - AFTER_FAILURE_MS) owed.add("chores");
    const jobs = await boss.fetch(queue, { batchSize: 100 });
    if (!owed.delete(queue) && jobs.length === 0) return;
    try {
      await work[queue]();
      if (jobs.length > 0)
        await boss.deleteJob(
          queue,
          jobs.map(({ id }) => id),
        );
    } catch (error) {
      owed.add(queue);
      throw error;
    }
  }

  async function keep(every: number, task: () => Promise<unknown>): Promise<void> {
    while (!signal.aborted) {
      let pause = every;
      try {
        await task();
      } catch (error) {
        onError(error);
        pause = Math.max(every, AFTER_FAILURE_MS);
      }
      await setTimeout(pause, undefined, { signal }).catch(() => {});
    }
  }

  await send("sweep", Date.now() + LONGEST_SLEEP_MS);
  const loops = [
    ...QUEUES.map((queue) => keep(queue === "chores" ? POLL_MS : LONGEST_SLEEP_MS, () => poll(queue))),
    keep(1000, () => context.worlds.refresh(context.db)),
  ];
  return {
    setFor,
    ringNow: () => void owed.add("chores"),
    async stop() {
      stopping.abort();
      await Promise.all([...loops, sending]);
      await boss.stop({ graceful: false });
    },
  };
}
