import type { NpcView } from "../../../src/server/map/routes.js";
import { nameIn } from "../../design/names.js";
import { Notice } from "../../design/notice.js";
import { Countdown } from "../../server/countdown.js";
import { useGame } from "../../server/game.js";
import { Panel } from "../panel.js";
import { Troops } from "../troops.js";
import { howFar, mapLink } from "./places.js";
import { Strike } from "./strike.js";

export function Camp({ npc, region }: { npc: NpcView; region: number }) {
  const { me, rules } = useGame();
  const isDefeated = npc.state === "defeated";
  return (
    <Panel title={nameIn(rules.npcs, npc.kind)} close={mapLink({ region })}>
      <div className="stack tight defender">
        <p className="soft small">
          At {npc.x}, {npc.y} · {howFar(me, npc)}
        </p>
        {!isDefeated && <Troops units={npc.units} />}
      </div>
      {npc.respawns_at && (
        <Notice title={isDefeated ? "Defeated" : "Wounded"}>
          It is back at full strength in <Countdown to={npc.respawns_at} />.
        </Notice>
      )}
      {!isDefeated && <Strike aim={{ target_type: "npc", target_id: npc.id }} region={region} />}
    </Panel>
  );
}
