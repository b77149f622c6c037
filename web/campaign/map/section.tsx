import type { RegionView } from "../../../src/server/map/routes.js";
import { LinkButton } from "../../design/button.js";
import { Answered } from "../../server/answered.js";
import { useGame } from "../../server/game.js";
import { useQuery } from "../../server/use-query.js";
import { useRoute } from "../../shell/router.js";
import { getMap } from "../api.js";
import { FightReport } from "../fight/report.js";
import { Camp } from "./camp.js";
import { Chart } from "./chart.js";
import { Neighbour } from "./neighbour.js";
import { mapLink, type Pick } from "./places.js";
import { FirstFight, Targets } from "./targets.js";

export default function MapSection() {
  const { me } = useGame();
  const pick: Pick = Object.fromEntries(useRoute().params);
  const map = useQuery(getMap, { region: pick.region ?? String(me.region) });
  return (
    <Answered query={map} what="the map">
      {(region) => <Region region={region} pick={pick} />}
    </Answered>
  );
}

function Region({ region, pick }: { region: RegionView; pick: Pick }) {
  const npc = region.npcs.find(({ id }) => id === pick.npc);
  const target = npc ?? region.players.find(({ id }) => id === pick.player);
  const here = mapLink({ region: region.region });
  return (
    <>
      {!npc && !pick.player && !pick.report && <FirstFight region={region} />}
      <div className="theatre">
        <Chart region={region} target={target} />
        {pick.report ? (
          <FightReport key={pick.report} id={pick.report} close={here}>
            <LinkButton variant="primary" href={here}>
              Pick the next target
            </LinkButton>
          </FightReport>
        ) : npc ? (
          <Camp key={npc.id} npc={npc} region={region.region} />
        ) : pick.player ? (
          <Neighbour key={pick.player} id={pick.player} region={region.region} />
        ) : (
          <Targets region={region} />
        )}
      </div>
    </>
  );
}
