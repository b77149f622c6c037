import { useEffect, useState } from "react";
import { type Problem, problemOf } from "./problem.js";

export interface Async<T> {
  value?: T | undefined;
  problem?: Problem | undefined;
  busy: boolean;
}

/** Awaits `work`, and again whenever it is another function, so memoise it. The last value stays while it is busy. */
export function useAsync<T>(work: () => Promise<T>): Async<T> {
  const [done, setDone] = useState<{ work?: unknown; value?: T; problem?: Problem }>({});
  useEffect(() => {
    let isWanted = true;
    work().then(
      (value) => isWanted && setDone({ work, value }),
      (error) => isWanted && setDone({ work, problem: problemOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [work]);
  const busy = done.work !== work;
  return { value: done.value, problem: busy ? undefined : done.problem, busy };
}
