import type { NpcView } from "../../../src/server/map/routes.js";
import { nameIn } from "../../design/names.js";
import { Notice } from "../../design/notice.js";
import { Countdown } from "../../server/countdown.js";
import { useGame } from "../../server/game.js";
import { Panel } from "../panel.js";
import { Troops } from "../troops.js";
import { mapLink, whereabouts } from "./places.js";
import { Strike } from "./strike.js";

export function Camp({ npc, region }: { npc: NpcView; region: number }) {
  const game = useGame();
  const isDefeated = npc.state === "defeated";
  return (
    <Panel title={nameIn(game.rules.npcs, npc.kind)} close={mapLink({ region })}>
      <div className="stack tight defender">
        <p className="soft small">{whereabouts(npc, game)}</p>
        {!isDefeated && <Troops units={npc.units} />}
      </div>
      {npc.respawns_at && (
        <Notice title={isDefeated ? "Defeated" : "Wounded"}>
          It is back at full strength in <Countdown to={npc.respawns_at} />.
        </Notice>
      )}
      {!isDefeated && (
        <Strike aim={{ target_type: "npc", target_id: npc.id }} region={region} ways={["instant", "attack"]} />
      )}
    </Panel>
  );
}
