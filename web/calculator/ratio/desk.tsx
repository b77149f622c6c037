import { useMemo, useState } from "react";
import { resolve } from "../../../src/engine/battles.js";
import type { Scenario } from "../../../src/engine/models.js";
import type { RatioRules } from "../../../src/index.js";
import { attempt } from "../../engine/problem.js";
import { HEADLINE } from "../../outcome/parts.js";
import { RatioOutcome } from "../../outcome/ratio-outcome.js";
import { Advice } from "../advice.js";
import { Board } from "../board.js";
import type { DeskProps } from "../desk.js";
import { slotOf } from "../form/slot.js";
import { RatioForm } from "./form.js";

/** A ratio battle takes microseconds, so it is fought in the same render as the keystroke. */
export default function RatioDesk(props: DeskProps<RatioRules>) {
  const { rules, draft, onChange } = props;
  const { value, problem } = useMemo(
    () => attempt(() => resolve({ ...draft, rules } as Scenario<RatioRules>)),
    [rules, draft],
  );
  const [report, setReport] = useState(value);
  if (value && value !== report) setReport(value);
  return (
    <Board
      {...props}
      form={<RatioForm root={slotOf(draft, problem, onChange)} rules={rules} advice={<Advice {...props} />} />}
      problem={problem}
      prospect={report && { report, result: report.result, headline: HEADLINE[report.result] }}
    >
      {report && <RatioOutcome report={report} rules={rules} />}
    </Board>
  );
}
