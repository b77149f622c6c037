import { figure } from "../../../core/report/figures.js";
import type { Arena } from "../arena.js";
import type { Finding } from "../report.js";
import { type Bout, boutsOf, onAverage, worstOf } from "./bout.js";

/** Waves must kill this many times more than one attack, in all and for each loss of their own. */
const GAIN = 1.5;
/** Fewer kills than this could be rounding. */
const FEWEST_KILLS = 5;

/** An army that attacks in parts, each meeting what the last one left. Survivors do not come again. */
export function auditWaves(arena: Arena): Finding[] {
  const worst = worstOf(
    boutsOf(arena, ["attacker"]).flatMap((bout) => [0.1, 1].flatMap((scale) => wavesIn(arena, bout, scale))),
  );
  if (!worst) return [];
  const { bout, waves, size, enemies, once, killed, lost } = worst;
  const { unit, enemy } = bout;
  return [
    {
      kind: "waves",
      message: `Small waves pay: against ${figure(enemies)} ${enemy}, ${waves} attacks of ${figure(size)} ${unit} kill ${figure(killed)} and lose ${figure(lost)}${onAverage(arena)}. All at once, they kill ${figure(once.killedOf(enemy))} and lose ${figure(once.lostOf(unit))}.`,
      scenario: bout.scenario({ [unit]: size }, enemies),
      baseline: bout.scenario({ [unit]: size * waves }, enemies),
      names: [unit],
      figures: { waves, killed, lost, killed_at_once: once.killedOf(enemy), lost_at_once: once.lostOf(unit) },
    },
  ];
}

function wavesIn({ mostUnits }: Arena, bout: Bout, scale: number) {
  const { unit, enemy } = bout;
  // Large armies, where the model has them, so that a wave's rounding is no gain by itself.
  const zoom = mostUnits > 1000 * Math.max(bout.count, bout.enemies) ? 10 : 1;
  const enemies = zoom * bout.enemies;
  return [4, 20].flatMap((waves) => {
    const size = Math.floor((zoom * scale * bout.count) / waves);
    if (size === 0) return [];
    const once = bout.fight({ [unit]: size * waves }, enemies);
    if (GAIN * once.killedOf(enemy) > enemies) return [];
    let [killed, lost] = [0, 0];
    for (let wave = 0; wave < waves && Math.round(enemies - killed) > 0; wave++) {
      const outcome = bout.fight({ [unit]: size }, Math.round(enemies - killed));
      killed = Math.min(enemies, killed + outcome.killedOf(enemy));
      lost += outcome.lostOf(unit);
    }
    const harm = killed / Math.max(1, once.killedOf(enemy));
    const isFlaw =
      killed >= FEWEST_KILLS * (zoom > 1 ? waves : 1) && harm >= GAIN && harm * once.lostOf(unit) >= GAIN * lost;
    return isFlaw ? [{ bout, waves, size, enemies, once, killed, lost, harm }] : [];
  });
}
