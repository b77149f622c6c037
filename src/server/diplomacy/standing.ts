// How two players stand to each other, and so who may attack whom.
import { protectedUntil } from "../defence/protection.js";
import { Problem } from "../problem.js";
import { iso } from "../time.js";
import type { Pact, Realm, Turn } from "../turn/turn.js";

type Member = Pick<Realm, "id" | "alliance_id">;

/** A pact binds a player who made it, or whose alliance did. */
export const partiesOf = ({ id, alliance_id }: Member): string[] => (alliance_id === null ? [id] : [id, alliance_id]);

export const areAllies = (a: Member, b: Member): boolean =>
  a.id !== b.id && a.alliance_id !== null && a.alliance_id === b.alliance_id;

export const joins = ({ from_id, to_id }: Pact, ours: readonly string[], theirs: readonly string[]): boolean =>
  (ours.includes(from_id) && theirs.includes(to_id)) || (ours.includes(to_id) && theirs.includes(from_id));

export const inForce = ({ starts_at, ends_at }: Pact, now: number): boolean =>
  starts_at !== null && starts_at <= now && (ends_at === null || now < ends_at);

const pactsBetween = (turn: Turn, kind: Pact["kind"], a: Member, b: Member): Pact[] =>
  turn.pacts.filter((pact) => pact.kind === kind && joins(pact, partiesOf(a), partiesOf(b)));

const bar = (code: Problem["code"], detail: string) => new Problem(code, detail, { field: "target_id" });

/** What forbids one player to fight another, however it is done. */
export function barOn(turn: Turn, attacker: Realm, defender: Realm): Problem | undefined {
  if (turn.world.settings.player_attacks === "off") return bar("attacks_off", "Players cannot fight in this world.");
  if (areAllies(attacker, defender)) return bar("at_peace", `${defender.name} is your ally.`);
  const treaties = pactsBetween(turn, "treaty", attacker, defender).filter((pact) => inForce(pact, turn.now));
  if (treaties.length > 0) {
    const until = iso(Math.max(...treaties.map(({ ends_at }) => ends_at ?? 0)));
    return bar("at_peace", `A treaty with ${defender.name} lasts until ${until}.`);
  }
  const until = protectedUntil(turn, defender);
  return until === null ? undefined : bar("protected", `${defender.name} is protected until ${iso(until)}.`);
}

/** Refuses to start an attack that is not allowed. A war is needed only to start one, so no army is caught out by its end. */
export function checkHostility(turn: Turn, attacker: Realm, defender: Realm, way: "instant" | "march" | "siege"): void {
  const barred = barOn(turn, attacker, defender);
  if (barred) throw barred;
  if (way === "instant" && turn.world.settings.player_attacks === "march")
    throw bar("march_only", "In this world, players are attacked only by march.");
  const needed = turn.world.war.pacts.war_needed_for;
  if (needed === "nothing" || (needed === "sieges" && way !== "siege")) return;
  const starts = Math.min(...pactsBetween(turn, "war", attacker, defender).map(({ starts_at }) => starts_at ?? 0));
  if (starts <= turn.now) return;
  const when = Number.isFinite(starts) ? `Yours begins at ${iso(starts)}.` : "Declare one first.";
  throw bar("not_at_war", `That needs a war with ${defender.name}. ${when}`);
}
