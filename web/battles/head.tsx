import type { Role } from "../../src/core/roles.js";
import { Stat } from "../design/card.js";
import { Badge } from "../design/notice.js";
import { Countdown } from "../server/countdown.js";
import type { BattleCard } from "./api.js";
import { BackToBattles } from "./back.js";
import { Seed } from "./seed.js";
import { nameOf, standingOf, termsOf } from "./wording.js";

/** Who fights whom, on what terms, and what happens next. */
export function BattleHead({ battle }: { battle: BattleCard }) {
  const { label, tone, wait } = standingOf(battle);
  const party = (role: Role) => <bdi className={`${role} side-ink`}>{nameOf(battle, role)}</bdi>;
  return (
    <section className="card hosted-head" aria-label="The battle">
      <div className="stack tight">
        <div className="row">
          <BackToBattles />
          <span role="status">
            <Badge tone={tone}>{label}</Badge>
          </span>
        </div>
        <h2>
          {party("attacker")} <span className="soft">against</span> {party("defender")}
        </h2>
        <p className="soft small">{termsOf(battle)}</p>
      </div>
      {wait && battle.due_at && (
        <Stat label={wait}>
          <Countdown to={battle.due_at} />
        </Stat>
      )}
      {battle.seed_hash && battle.seed && <Seed hash={battle.seed_hash} seed={battle.seed} />}
    </section>
  );
}
