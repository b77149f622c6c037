import { useMemo } from "react";
import type { DiceRules } from "../../../src/index.js";
import { forecast } from "../../engine/forecast.js";
import { portableRules } from "../../engine/rules.js";
import { useJob } from "../../engine/use-job.js";
import { Advice } from "../advice.js";
import { Board } from "../board.js";
import type { DeskProps } from "../desk.js";
import { isExample } from "../examples.js";
import { slotOf } from "../form/slot.js";
import { DiceForm } from "./form.js";
import { DiceOutcome, verdictOf } from "./outcome.js";

export default function DiceDesk(props: DeskProps<DiceRules>) {
  const { rules, draft, onChange } = props;
  const scenario = useMemo(() => ({ rules: portableRules(rules), ...draft }), [rules, draft]);
  const { value, problem, busy } = useJob("forecast", scenario, isExample(draft) ? forecast : undefined);
  const rollAgain = () => onChange({ ...draft, seed: Math.floor(Math.random() * 1_000_000) });
  return (
    <Board
      {...props}
      form={<DiceForm root={slotOf(draft, problem, onChange)} rules={rules} advice={<Advice {...props} />} />}
      problem={problem}
      busy={busy}
      prospect={value && { report: value.report, ...verdictOf(value.odds) }}
    >
      {value && <DiceOutcome {...value} rules={rules} onRoll={rollAgain} />}
    </Board>
  );
}
