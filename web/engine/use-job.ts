import { useEffect, useRef, useState } from "react";
import type { JobInput, JobName, JobOutput } from "./jobs.js";
import { attempt, type Problem } from "./problem.js";
import { startJob } from "./start-job.js";

export interface Job<T> {
  /** The latest answer. It stays while the next is worked out, so that the page does not flicker. */
  value: T | undefined;
  /** Why the present input has no answer. */
  problem: Problem | undefined;
  busy: boolean;
  /** From 0 to 1, for a job that tells. */
  progress: number | undefined;
}

interface Heard<T> {
  input?: unknown;
  value?: T | undefined;
  problem?: Problem | undefined;
  progress?: number;
}

/**
 * Does a job in a worker whenever `input` changes, so memoise it. A change cancels the job in hand, and `undefined` asks
 * for nothing. One job runs at a time, however fast the input changes. `here` does a light one on this thread instead.
 */
export function useJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name> | undefined,
  here?: (input: JobInput<Name>) => JobOutput<Name>,
): Job<JobOutput<Name>> {
  const [heard, setHeard] = useState<Heard<JobOutput<Name>>>({});
  const free = useRef(Promise.resolve());

  useEffect(() => {
    if (input === undefined) return;
    if (here) {
      setHeard({ input, ...attempt(() => here(input)) });
      return;
    }
    let cancel: (() => void) | undefined;
    let isWanted = true;
    free.current = free.current.then(
      () =>
        new Promise((onFree) => {
          if (!isWanted) return onFree();
          cancel = startJob(name, input, (answer) => setHeard(({ value }) => ({ input, value, ...answer })), onFree);
        }),
    );
    return () => {
      isWanted = false;
      cancel?.();
    };
  }, [name, input, here]);

  const { problem, progress }: Heard<unknown> = heard.input === input ? heard : {};
  const busy = input !== undefined && (heard.input !== input || progress !== undefined);
  return { value: heard.value, problem, busy, progress };
}
