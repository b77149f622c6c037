import { useRef, useState } from "react";
import { call, type Endpoint } from "./call.js";
import { asRefusal, type Refusal } from "./refusal.js";

export interface Action {
  /** Gives the answer, or undefined after a refusal. A second press while it is busy does nothing. */
  run<Input extends object, Answer>(to: Endpoint<Input, Answer>, input: NoInfer<Input>): Promise<Answer | undefined>;
  busy: boolean;
  /** That of the last run. */
  refusal: Refusal | undefined;
  clear(): void;
}

/** The writes of one form or card. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; refusal?: Refusal }>({ busy: false });
  const isRunning = useRef(false);
  return {
    busy: state.busy,
    refusal: state.refusal,
    clear: () => setState(({ busy }) => ({ busy })),
    async run(to, input) {
      if (isRunning.current) return undefined;
      isRunning.current = true;
      setState({ busy: true });
      try {
        const answer = await call(to, input);
        setState({ busy: false });
        return answer;
      } catch (error) {
        setState({ busy: false, refusal: asRefusal(error) });
        return undefined;
      } finally {
        isRunning.current = false;
      }
    },
  };
}
