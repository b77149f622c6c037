import { useEffect, useState } from "react";
import { call, type Endpoint } from "./call.js";
import { revision } from "./connection.js";
import { asRefusal, type Refusal } from "./refusal.js";

export interface Query<Answer> {
  /** The latest answer. It stays while the next is fetched, and while the server is lost. */
  value: Answer | undefined;
  /** Why the present input has no answer. */
  refusal: Refusal | undefined;
  /** True until the present input is answered: `value` is then another input's. */
  busy: boolean;
}

interface Heard<Answer> {
  key?: string;
  value?: Answer | undefined;
  refusal?: Refusal;
}

const underWay = new Set<Promise<unknown>>();
const DRAW_MS = 30;
const moment = () => new Promise((resume) => setTimeout(resume, DRAW_MS));

async function othersDrawn(): Promise<void> {
  await moment();
  // An answer that was on its way during the change is followed by one more.
  await Promise.all(underWay);
  await moment();
  await Promise.all(underWay);
  await moment();
}

/**
 * Reads from the server, and again after every write, event and recovery. The input needs no memoising, and `undefined`
 * asks for nothing. `settleMs` holds a changed input back, for one that is being typed. A `dependent` query asks again
 * only after the others, whose answers may take it off the page, as they do the preview of a camp that has fallen.
 */
export function useQuery<Input extends object, Answer>(
  endpoint: Endpoint<Input, Answer>,
  input: NoInfer<Input> | undefined,
  { settleMs = 0, dependent = false } = {},
): Query<Answer> {
  const written = input && JSON.stringify(input);
  const key = `${endpoint.at} ${written}`;
  const [heard, setHeard] = useState<Heard<Answer>>({});

  useEffect(() => {
    if (written === undefined) return;
    const state = { isWanted: true, isAsking: false, isOutdated: false };
    async function ask(): Promise<void> {
      state.isOutdated = true;
      if (state.isAsking) return;
      state.isAsking = true;
      while (state.isWanted && state.isOutdated) {
        state.isOutdated = false;
        const answered = call(endpoint, JSON.parse(written ?? "")).then(
          (value) => state.isWanted && setHeard({ key, value }),
          (error) => state.isWanted && setHeard((last) => afterRefusal(last, key, asRefusal(error))),
        );
        if (!dependent) underWay.add(answered);
        await answered;
        underWay.delete(answered);
      }
      state.isAsking = false;
    }
    const timer = setTimeout(ask, settleMs);
    const unsubscribe = revision.subscribe(dependent ? () => othersDrawn().then(ask) : ask);
    return () => {
      state.isWanted = false;
      clearTimeout(timer);
      unsubscribe();
    };
  }, [endpoint, written, key, settleMs, dependent]);

  if (written === undefined) return { value: undefined, refusal: undefined, busy: false };
  const busy = heard.key !== key;
  return { value: heard.value, refusal: busy ? undefined : heard.refusal, busy };
}

const PASSING: readonly Refusal["code"][] = ["unreachable", "rate_limited"];

function afterRefusal<Answer>(last: Heard<Answer>, key: string, refusal: Refusal): Heard<Answer> {
  const stillHolds = PASSING.includes(refusal.code) && last.key === key && last.value !== undefined;
  return stillHolds ? last : { key, refusal };
}
