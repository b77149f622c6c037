import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Role } from "../../src/core/roles.js";
import { Stat } from "../design/card.js";
import { Badge } from "../design/notice.js";
import { Countdown } from "../server/countdown.js";
import type { BattleCard } from "./api.js";
import { BackToBattles } from "./back.js";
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
      {battle.seed_hash && <Seed hash={battle.seed_hash} seed={battle.seed} />}
    </section>
  );
}

function Seed({ hash, seed }: { hash: string; seed: string | null }) {
  return (
    <dl className="hosted-seed">
      <dt>Seed’s hash</dt>
      <dd>
        <code>{hash}</code>
      </dd>
      <dt>Seed</dt>
      {seed === null ? (
        <dd className="soft">Sealed until the end. It has already fixed every roll.</dd>
      ) : (
        <dd>
          <code>{seed}</code>{" "}
          {bytesToHex(sha256(utf8ToBytes(seed))) === hash ? (
            <Badge tone="good">Matches the hash</Badge>
          ) : (
            <Badge tone="error">Does not match the hash</Badge>
          )}
        </dd>
      )}
    </dl>
  );
}
