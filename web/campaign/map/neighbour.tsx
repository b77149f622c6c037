import type { PlayerView } from "../../../src/server/accounts/directory-routes.js";
import { LinkButton } from "../../design/button.js";
import { Disclosure } from "../../design/disclosure.js";
import { nameIn } from "../../design/names.js";
import { Badge, Notice } from "../../design/notice.js";
import { Answered } from "../../server/answered.js";
import { useRefreshAt } from "../../server/clock.js";
import { Ago, Countdown } from "../../server/countdown.js";
import { useGame } from "../../server/game.js";
import { useQuery } from "../../server/use-query.js";
import { getPlayer } from "../api.js";
import { Overtures } from "../diplomacy/overtures.js";
import { standingWith } from "../diplomacy/standing.js";
import { Panel } from "../panel.js";
import { Troops } from "../troops.js";
import { getAlliance } from "../war-api.js";
import { counted, headcount } from "../wording.js";
import { mapLink, whereabouts } from "./places.js";
import { Strike, type Way } from "./strike.js";

/** A player on the map, who may be oneself. */
export function Neighbour({ id, region }: { id: string; region: number }) {
  const { me } = useGame();
  const player = useQuery(getPlayer, { id });
  useRefreshAt([player.value?.protected_until]);
  return (
    <Panel title={player.value?.name ?? "Player"} close={mapLink({ region })}>
      <Answered query={player} what="the player">
        {(value) => (
          <>
            <Dossier player={value} />
            {id === me.id ? (
              <div className="row">
                <LinkButton href="#/campaign/army">Train more</LinkButton>
                <LinkButton href="#/campaign/defence">See to your defence</LinkButton>
              </div>
            ) : (
              <Dealings player={value} />
            )}
          </>
        )}
      </Answered>
    </Panel>
  );
}

function Dossier({ player }: { player: PlayerView }) {
  const game = useGame();
  const { me, rules, world } = game;
  const { id, faction, intel, titles, alliance_id, besieged } = player;
  const alliance = useQuery(getAlliance, alliance_id === null ? undefined : { id: alliance_id }, {
    dependent: true,
  }).value;
  const { isAlly, war } = standingWith(player, game);
  const { units = {}, walls, stance, heroes = [], allies = [] } = intel?.defender ?? {};
  const guests = allies.reduce((all, ally) => all + headcount(ally.units), 0);
  const defences = [
    walls && `Walls at level ${walls}`,
    stance && `${nameIn(rules.stances, stance)} stance`,
    ...heroes.map((hero) => nameIn(rules.heroes, hero)),
    guests > 0 && `${counted(guests, "unit")} from allies`,
  ].filter(Boolean);
  return (
    <div className="stack tight defender">
      <p className="soft small">
        {faction && `${nameIn(rules.factions, faction)} · `}
        {whereabouts(player, game)}
      </p>
      <p className="row badges">
        {alliance && <Badge tone={isAlly ? "good" : undefined}>{alliance.name}</Badge>}
        {war && <Badge tone="error">{war.state === "notice" ? "War declared" : "At war"}</Badge>}
        {besieged && <Badge tone="attacker">Besieged</Badge>}
        {titles.length > 0 && <Badge tone="warning">{titles.at(-1)}</Badge>}
      </p>
      {intel && <Troops units={units} none="No units at home" />}
      {defences.length > 0 && <p className="small">{defences.join(" · ")}</p>}
      {intel && world.intel === "met" && id !== me.id && !isAlly && (
        <p className="soft small">
          As you last met them, <Ago at={intel.as_of} />.
        </p>
      )}
    </div>
  );
}

function Dealings({ player }: { player: PlayerView }) {
  const game = useGame();
  const { me, world } = game;
  const { id, name, region, protected_until, besieged } = player;
  const { isAlly, war, treaty } = standingWith(player, game);
  const aim = { target_type: "player", target_id: id } as const;
  if (isAlly) return <Strike {...{ aim, region }} ways={besieged ? ["relieve", "reinforce"] : ["reinforce"]} />;
  if (world.player_attacks === "off") return <Notice>Players cannot fight each other in this world.</Notice>;

  const peace = treaty?.ends_at ?? protected_until;
  function barOn(way: Way): string | undefined {
    const need = world.war.pacts.war_needed_for;
    if (war?.state === "in_force" || need === "nothing" || (need === "sieges" && way !== "siege")) return undefined;
    const what = way === "siege" ? "A siege" : "An attack";
    return `${what} needs a war. ${war ? "Yours has not begun yet." : "Declare one under War and peace."}`;
  }
  return (
    <>
      <Disclosure title="War and peace">
        <Overtures party={{ type: "player", id, name }} />
      </Disclosure>
      {peace ? (
        <Notice title={treaty ? "You have a treaty" : "A new player, under protection"}>
          They cannot be attacked for another <Countdown to={peace} />.
        </Notice>
      ) : (
        <>
          {me.protected_until && <Notice tone="warning">Attacking a player ends your own protection.</Notice>}
          <Strike
            {...{ aim, region, barOn }}
            ways={world.player_attacks === "instant" ? ["instant", "attack", "siege"] : ["attack", "siege"]}
          />
        </>
      )}
    </>
  );
}
