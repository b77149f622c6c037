import type { PlayerCard } from "../../../src/server/accounts/directory.js";
import type { NpcView, RegionView } from "../../../src/server/map/routes.js";
import { LinkButton } from "../../design/button.js";
import { Card } from "../../design/card.js";
import { useRefreshAt } from "../../server/clock.js";
import { useGame } from "../../server/game.js";
import { Board } from "./board.js";
import { Columns, Roads } from "./columns.js";
import { Ground, GroundKey } from "./ground.js";
import { mapLink } from "./places.js";
import { Weather } from "./weather.js";
import "./map.css";

/** A region with its ground, its weather and the armies that cross it. */
export function Chart({ region, target }: { region: RegionView; target?: NpcView | PlayerCard | undefined }) {
  const { me } = useGame();
  const isHome = region.region === me.region;
  useRefreshAt([...region.npcs.map((npc) => npc.respawns_at), ...region.players.map((it) => it.protected_until)]);
  const actions = (
    <>
      <Weather />
      {!isHome && (
        <LinkButton small icon="flag" href={mapLink({})}>
          Home
        </LinkButton>
      )}
    </>
  );
  const under = (
    <>
      <Ground region={region} />
      <Roads />
      {target && <line className="aim" x1={me.x + 0.5} y1={me.y + 0.5} x2={target.x + 0.5} y2={target.y + 0.5} />}
    </>
  );
  return (
    <Card title={isHome ? "Your region" : `Region ${region.region}`} className="chart" actions={actions}>
      <Board region={region} picked={target?.id} under={under} over={<Columns />} />
      <GroundKey region={region} />
    </Card>
  );
}
