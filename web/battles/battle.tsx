import { enemyOf } from "../../src/core/roles.js";
import { LinkButton } from "../design/button.js";
import { Card } from "../design/card.js";
import { Notice } from "../design/notice.js";
import { Empty } from "../design/states.js";
import { Answered } from "../server/answered.js";
import { useQuery } from "../server/use-query.js";
import { BATTLES, NEW_BATTLE } from "./addresses.js";
import { Aftermath } from "./aftermath.js";
import { type BattleView, getBattle } from "./api.js";
import { DiceTable } from "./dice/table.js";
import { FleetTable } from "./fleet/table.js";
import { BattleHead } from "./head.js";
import { Offer, OfferMade } from "./offer.js";
import { type HostedRules, WithRules } from "./with-rules.js";
import { enemyName, roleIn } from "./wording.js";

const UNFOUGHT = {
  declined: ["The challenge was declined", "No battle was fought."],
  withdrawn: ["The challenge was withdrawn", "No battle was fought."],
  expired: ["The challenge expired", "It was not answered in time."],
  halted: ["This battle could not go on", "The server could not play it to its end, so it has no result."],
} as const;

export function Battle({ id }: { id: string }) {
  const query = useQuery(getBattle, { id });
  if (query.refusal?.field === "id")
    return (
      <Empty title="You are in no such battle" action={<LinkButton href={BATTLES}>All battles</LinkButton>}>
        The link may be cut off, or meant for another player.
      </Empty>
    );
  return (
    <Answered query={query} what="the battle">
      {(battle) => (
        <div className="stack">
          <BattleHead battle={battle} />
          {battle.status === "active" && <Resignations battle={battle} />}
          <WithRules hash={battle.rules.hash}>{(rules) => <Stage battle={battle} rules={rules} />}</WithRules>
        </div>
      )}
    </Answered>
  );
}

function Resignations({ battle }: { battle: BattleView }) {
  const role = roleIn(battle);
  if (battle[role].resigned) return <Notice>You have resigned. Your side retreats as soon as it can.</Notice>;
  if (!battle[enemyOf(role)].resigned) return null;
  return <Notice tone="good">{enemyName(battle)} has resigned, and retreats as soon as the rules allow.</Notice>;
}

function Stage({ battle, rules }: { battle: BattleView; rules: HostedRules }) {
  const { status, view } = battle;
  if (status === "finished") return <Aftermath id={battle.id} />;
  if (status === "challenged")
    return battle.role === "defender" ? (
      <Offer battle={battle} rules={rules} />
    ) : (
      <OfferMade battle={battle} rules={rules} />
    );
  if (status === "active") {
    if (view && "own" in view && rules.model === "fleet")
      return <FleetTable battle={battle} view={view} rules={rules} />;
    return view && "log" in view && rules.model === "dice" && <DiceTable battle={battle} view={view} rules={rules} />;
  }
  const [title, text] = UNFOUGHT[status];
  return (
    <Card>
      <Empty title={title} action={<LinkButton href={NEW_BATTLE}>Challenge a player</LinkButton>}>
        {text}
      </Empty>
    </Card>
  );
}
