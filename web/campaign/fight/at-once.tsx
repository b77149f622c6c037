import type { AttackView, PreviewView } from "../../../src/server/attacks/shapes.js";
import { Button } from "../../design/button.js";
import type { Endpoint } from "../../server/call.js";
import { useAction } from "../../server/use-action.js";
import { navigate } from "../../shell/router.js";
import type { Army, Insistence } from "../api.js";
import type { Muster } from "./muster.js";
import { Plan, usePreview } from "./plan.js";
import type { Tactics } from "./tactics.js";

interface Props<Target> {
  routes: { preview: Endpoint<Target & Army, PreviewView>; attack: Endpoint<Target & Army & Insistence, AttackView> };
  target: Target;
  muster: Muster;
  tactics: Tactics;
  verb?: string;
  /** The address at which its report is then shown. */
  reportAt(id: string): string;
}

/** A fight that happens as it is ordered. It insists on the preview that the player saw. */
export function AtOnce<Target extends object>(props: Props<Target>) {
  const { routes, target, muster, tactics, verb = "Attack", reportAt } = props;
  const order = { ...target, ...tactics.order, units: muster.units };
  const preview = usePreview(routes.preview, order);
  const { run, busy, refusal } = useAction();
  const isReady = muster.isReady && !preview.busy && !busy && (preview.value || preview.refusal?.code === "no_intel");

  async function strike(): Promise<void> {
    const fought = await run(routes.attack, { ...order, if_unchanged: preview.value?.fingerprint });
    if (fought) navigate(reportAt(fought.combat_log_id));
  }

  return (
    <Plan {...{ muster, preview, refusal }} report={preview.value?.report} options={tactics.fields}>
      <Button variant="primary" aria-disabled={!isReady} onClick={isReady ? strike : undefined}>
        {verb}
      </Button>
    </Plan>
  );
}
