import { Button } from "../../design/button.js";
import { useGame } from "../../server/game.js";
import { useAction } from "../../server/use-action.js";
import { navigate } from "../../shell/router.js";
import { type Aim, attack, previewAttack } from "../api.js";
import { useMuster } from "../fight/muster.js";
import { Plan, usePreview } from "../fight/plan.js";
import { mapLink } from "./places.js";

/** An attack on something on the map. It insists on the preview that the player saw. */
export function Strike({ aim, region }: { aim: Aim; region: number }) {
  const muster = useMuster(useGame().me.units);
  const order = { ...aim, units: muster.units };
  const preview = usePreview(previewAttack, order);
  const { run, busy, refusal } = useAction();
  const isReady = muster.isReady && !preview.busy && !busy && (preview.value || preview.refusal?.code === "no_intel");

  async function strike(): Promise<void> {
    const fought = await run(attack, { ...order, if_unchanged: preview.value?.fingerprint });
    if (fought) navigate(mapLink({ region, report: fought.combat_log_id }));
  }

  return (
    <Plan {...{ muster, preview, refusal }} report={preview.value?.report}>
      <Button variant="primary" aria-disabled={!isReady} onClick={isReady ? strike : undefined}>
        Attack
      </Button>
    </Plan>
  );
}
