import type { PlayerView } from "../../../src/server/accounts/directory-routes.js";
import { LinkButton } from "../../design/button.js";
import { nameIn } from "../../design/names.js";
import { Badge } from "../../design/notice.js";
import { Answered } from "../../server/answered.js";
import { Ago } from "../../server/countdown.js";
import { useGame } from "../../server/game.js";
import { useQuery } from "../../server/use-query.js";
import { getPlayer } from "../api.js";
import { Panel } from "../panel.js";
import { Troops } from "../troops.js";
import { howFar, mapLink } from "./places.js";
import { Strike } from "./strike.js";

/** A player on the map, who may be oneself. */
export function Neighbour({ id, region }: { id: string; region: number }) {
  const player = useQuery(getPlayer, { id });
  return (
    <Panel title={player.value?.name ?? "Player"} close={mapLink({ region })}>
      <Answered query={player} what="the player">
        {(value) => <Dossier player={value} />}
      </Answered>
    </Panel>
  );
}

function Dossier({ player }: { player: PlayerView }) {
  const { me, rules, world } = useGame();
  const { id, faction, x, y, region, intel, titles } = player;
  const isMe = id === me.id;
  const facts = [faction && nameIn(rules.factions, faction), `At ${x}, ${y}`, isMe ? "Your realm" : howFar(me, player)];
  return (
    <>
      <div className="stack tight defender">
        <p className="row soft small">
          {facts.filter(Boolean).join(" · ")}
          {titles.length > 0 && <Badge tone="warning">{titles.at(-1)}</Badge>}
        </p>
        {intel && <Troops units={intel.defender.units ?? {}} none="No units at home" />}
        {intel && world.intel === "met" && !isMe && (
          <p className="soft small">
            As you last met them, <Ago at={intel.as_of} />.
          </p>
        )}
      </div>
      {isMe ? (
        <div className="row">
          <LinkButton href="#/campaign/army">Train more</LinkButton>
        </div>
      ) : (
        <Strike aim={{ target_type: "player", target_id: id }} region={region} />
      )}
    </>
  );
}
