import type { RatioRules } from "../../src/models/ratio/types.js";
import type { WorldView } from "../../src/server/world/routes.js";
import { Button } from "../design/button.js";
import { Failure, Loading } from "../design/states.js";
import { Answered, ServerLost } from "../server/answered.js";
import { useEventStream } from "../server/events.js";
import { GameContext, useRuleset } from "../server/game.js";
import { session } from "../server/session.js";
import { useStore } from "../server/store.js";
import { useQuery } from "../server/use-query.js";
import { getMe, getWorld } from "./api.js";
import { Frame } from "./frame.js";
import { Gate } from "./gate.js";
import { getDiplomacy, listMarches } from "./war-api.js";
import "./campaign.css";

export default function CampaignPage() {
  const world = useQuery(getWorld, {});
  return (
    <div className="stack">
      <ServerLost />
      <Answered query={world} what="the world">
        {(value) => <World world={value} />}
      </Answered>
    </div>
  );
}

function World({ world }: { world: WorldView }) {
  const { token } = useStore(session);
  const { value: rules, problem } = useRuleset(world.rules.hash);
  if (problem) {
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return (
      <Failure title="Could not fetch the rules" action={reload}>
        {problem.message}
      </Failure>
    );
  }
  if (rules?.model !== "ratio") return <Loading>Fetching the rules…</Loading>;
  return token ? <Realm key={token} {...{ token, world, rules }} /> : <Gate {...{ world, rules }} />;
}

function Realm({ token, world, rules }: { token: string; world: WorldView; rules: RatioRules }) {
  useEventStream(token);
  const [me, marches, diplomacy] = [useQuery(getMe, {}), useQuery(listMarches, {}), useQuery(getDiplomacy, {})];
  const value = me.value &&
    marches.value &&
    diplomacy.value && { world, rules, me: me.value, marches: marches.value, diplomacy: diplomacy.value };
  const refusal = me.refusal ?? marches.refusal ?? diplomacy.refusal;
  return (
    <Answered query={{ value, refusal, busy: !value }} what="your realm">
      {(game) => (
        <GameContext value={game}>
          <Frame />
        </GameContext>
      )}
    </Answered>
  );
}
