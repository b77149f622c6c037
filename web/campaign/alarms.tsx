import { LinkButton } from "../design/button.js";
import { Notice } from "../design/notice.js";
import { Countdown } from "../server/countdown.js";
import { useGame } from "../server/game.js";
import { isHostile } from "./marches/armies.js";
import { GONE } from "./wording.js";

/** What threatens the realm, in every section. */
export function Alarms({ section }: { section: string | undefined }) {
  const { me, marches } = useGame();
  const [first, ...others] = marches.incoming.filter(isHostile).filter(({ leader_id }) => leader_id === null);
  const besieger = marches.visitors.find(({ id }) => id === me.besieged_by);
  const look = section !== "marches" && (
    <LinkButton small href="#/campaign/marches">
      Look
    </LinkButton>
  );
  return (
    <>
      {besieger && (
        <div className="alarm attacker">
          <Notice tone="warning" action={look}>
            <b>{besieger.owner_name ?? GONE} besieges you.</b> Production has stopped.
          </Notice>
        </div>
      )}
      {first && (
        <div className="alarm attacker">
          <Notice tone="warning" action={look}>
            <b>{first.owner_name ?? GONE} marches on you</b>, and arrives in <Countdown to={first.arrives_at} />.
            {others.length > 0 && ` ${others.length} more ${others.length === 1 ? "army follows" : "armies follow"}.`}
          </Notice>
        </div>
      )}
    </>
  );
}
