import { type ReactNode, useState } from "react";
import type { Counts } from "../../../src/core/input/fields.js";
import { figure } from "../../../src/core/report/figures.js";
import type { RatioReport } from "../../../src/models/ratio/types.js";
import { Button } from "../../design/button.js";
import { classes } from "../../design/classes.js";
import { Notice } from "../../design/notice.js";
import { Loading } from "../../design/states.js";
import { RatioOutcome } from "../../outcome/ratio-outcome.js";
import { Refused } from "../../server/answered.js";
import type { Endpoint } from "../../server/call.js";
import { useGame } from "../../server/game.js";
import type { Refusal } from "../../server/refusal.js";
import { type Query, useQuery } from "../../server/use-query.js";
import { headcount, listed } from "../wording.js";
import { Counsel } from "./counsel.js";
import { type Muster, MusterFields } from "./muster.js";

/** An empty army is previewed as one unit, since the advice still needs the enemy's side of the fight. */
export function usePreview<Input extends { units: Counts }, Answer>(
  endpoint: Endpoint<Input, Answer>,
  input: NoInfer<Input>,
): Query<Answer> {
  const [scout = ""] = useGame().rules.unit_order;
  return useQuery(endpoint, headcount(input.units) > 0 ? input : { ...input, units: { [scout]: 1 } }, { settleMs: 60 });
}

interface Props {
  muster: Muster;
  report: RatioReport | undefined;
  preview: Pick<Query<unknown>, "busy" | "refusal">;
  /** That of the last order. */
  refusal: Refusal | undefined;
  /** Further choices, under the army. */
  options?: ReactNode;
  /** The buttons that give the order. */
  children: ReactNode;
}

/** Choosing an army against a target, with the outcome that the server foresees. */
export function Plan({ muster, report, preview, refusal, options, children }: Props) {
  const { rules } = useGame();
  const [isAsking, setAsking] = useState(false);
  const foreseen = headcount(muster.units) > 0 ? report : undefined;
  const isBlind = preview.refusal?.code === "no_intel";
  return (
    <>
      <div className="stack tight attacker">
        <MusterFields muster={muster} legend="Your army" />
      </div>
      {options}
      {report && (
        <div className="row">
          <Button small icon={isAsking ? "up" : "target"} aria-expanded={isAsking} onClick={() => setAsking(!isAsking)}>
            What should I bring?
          </Button>
        </div>
      )}
      {report && isAsking && <Counsel report={report} muster={muster} />}
      <div className={classes("order", foreseen?.result, preview.busy && "outdated")}>
        {foreseen ? (
          <Prospect report={foreseen} />
        ) : (
          <p className="soft">
            {isBlind ? "You go in blind." : !preview.refusal && headcount(muster.units) === 0 && "Choose who goes."}
          </p>
        )}
        <div className="row">{children}</div>
      </div>
      {refusal?.code === "preview_changed" ? (
        <Notice tone="warning" title="Nobody was sent">
          The fight had changed since your preview. This is how it stands now.
        </Notice>
      ) : (
        <Refused refusal={refusal} />
      )}
      {isBlind ? <Notice>{preview.refusal?.message}</Notice> : <Refused refusal={preview.refusal} />}
      {foreseen && (
        <section
          className={classes("stack tight", preview.busy && "outdated")}
          aria-label="Preview"
          aria-busy={preview.busy}
        >
          <RatioOutcome report={foreseen} rules={rules} reasonsOnly />
        </section>
      )}
      {!report && !preview.refusal && <Loading>Scouting…</Loading>}
    </>
  );
}

function Prospect({ report: { result, attacker_losses, plunder } }: { report: RatioReport }) {
  const gain = listed(plunder);
  return (
    <p role="status">
      <b>{result === "victory" ? "You would win" : "You would lose"}</b>
      <span className="small">
        {attacker_losses.total === 0 ? "No losses" : `${figure(attacker_losses.total)} of yours would fall`}
        {gain && `, for ${gain}`}
      </span>
    </p>
  );
}
