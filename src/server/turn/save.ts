import { CompiledQuery } from "kysely";
import { UNAWAITED } from "../database/pipeline.js";
import { nextDue } from "../economy/catch-up.js";
import type { Kept } from "./answers.js";
import type { Realm, Turn } from "./turn.js";

/** One table's part of the statement, given the parameter that holds its rows as JSON. */
type Part = (rows: string) => string;
type Columns = Record<string, "text" | "integer" | "bigint" | "boolean" | "json" | "jsonb">;

function recordset(rows: string, columns: Columns): string {
  const typed = Object.entries(columns).map(([name, type]) => `${name} ${type}`);
  return `json_to_recordset(${rows}) as new(${typed.join(", ")})`;
}

const insert = (table: string, columns: Columns, onConflict = ""): Part => {
  const into = `insert into casus.${table} (${Object.keys(columns).join(", ")})`;
  return (rows) => `${into} select * from ${recordset(rows, columns)} ${onConflict}`;
};

/** The planner takes any recordset for a hundred rows, and would scan a small table whole but for the list of ids. */
const update = (table: string, columns: Columns): Part => {
  const sets = Object.keys(columns).map((name) => `${name} = new.${name}`);
  return (rows) => `update casus.${table} old set ${sets.join(", ")} from ${recordset(rows, { id: "text", ...columns })}
    where old.id = new.id and old.id = any(array(select id from ${recordset(rows, { id: "text" })}))`;
};

const HOLDING = { player_id: "text", source: "text", key: "text" } as const;

const REALM = {
  units: "jsonb",
  resources: "jsonb",
  accumulators: "jsonb",
  training: "jsonb",
  research: "jsonb",
  walls: "integer",
  wall_damage: "bigint",
  garrison: "jsonb",
  stance: "text",
  heroes: "jsonb",
  works: "jsonb",
  unprotected: "boolean",
  besieged_by: "text",
  settled_at: "bigint",
  due_at: "bigint",
} as const;
const REALM_KEYS = ["id", ...Object.keys(REALM)] as (keyof Realm)[];

/** What can change once an army has left. */
const ARMY = {
  state: "text",
  leader_id: "text",
  units: "jsonb",
  resources: "jsonb",
  leg: "jsonb",
  due_at: "bigint",
} as const;
const ARMY_SETS = Object.keys(ARMY).map((name) => `${name} = excluded.${name}`);

const PARTS = {
  realms: update("players", REALM),
  armies: insert(
    "armies",
    {
      ...{ id: "text", player_id: "text", mission: "text", target_type: "text", target_id: "text" },
      ...{ heroes: "jsonb", stance: "text", ...ARMY },
    },
    `on conflict (id) do update set ${ARMY_SETS.join(", ")}`,
  ),
  disbanded: (ids) => `delete from casus.armies where id = any(array(select json_array_elements_text(${ids})))`,
  npcs: update("npcs", {
    generation: "integer",
    survivors: "jsonb",
    defeated: "boolean",
    respawn_at: "bigint",
    fought_at: "bigint",
  }),
  gained: insert(
    "active_modifiers",
    { ...HOLDING, expires_at: "bigint" },
    "on conflict (player_id, source, key) do update set expires_at = excluded.expires_at",
  ),
  lost: (rows) => `delete from casus.active_modifiers old using ${recordset(rows, HOLDING)}
    where (old.player_id, old.source, old.key) = (new.player_id, new.source, new.key)`,
  ledger: insert("ledger", {
    player_id: "text",
    army_id: "text",
    at: "bigint",
    reason: "text",
    ref: "text",
    units: "jsonb",
    resources: "jsonb",
  }),
  combats: insert("combats", {
    id: "text",
    at: "bigint",
    kind: "text",
    attacker_id: "text",
    target_type: "text",
    target_id: "text",
    rules_hash: "text",
    report: "json",
  }),
  parties: insert("combat_parties", { player_id: "text", combat_id: "text", role: "text", enemy_id: "text" }),
  events: insert("outbox", { player_id: "text", at: "bigint", type: "text", data: "json" }),
  answers: insert("answers", {
    id: "text",
    fingerprint: "text",
    status: "integer",
    body: "text",
    created_at: "bigint",
  }),
} satisfies Record<string, Part>;

type PartName = keyof typeof PARTS;

const statements = new Map<string, string>();

function statementFor(names: PartName[]): string {
  const key = names.join();
  let text = statements.get(key);
  if (text === undefined) {
    text = `${UNAWAITED}with ${names.map((name, i) => `${name} as (${PARTS[name](`$${i + 1}`)})`).join(",\n")} select`;
    statements.set(key, text);
  }
  return text;
}

/** Writes all that a turn has changed, and the answer to keep for retries, in one statement, which goes with the commit. */
export async function save(turn: Turn, answer: Kept | undefined): Promise<void> {
  const { npcs, ledger, combats, parties, events, alarms } = turn.changes;
  const holdings = [...turn.changes.holdings.values()];
  const realms = [...turn.realms.values()].map((realm) => {
    const due_at = nextDue(realm);
    if (due_at !== null && due_at !== realm.due_at) alarms.push(due_at);
    realm.due_at = due_at;
    return Object.fromEntries(REALM_KEYS.map((key) => [key, realm[key]]));
  });
  const moved = [...turn.changes.armies];
  const armies = moved.filter(({ id }) => turn.armies.has(id));
  for (const { due_at } of armies) if (due_at !== null) alarms.push(due_at);
  const rows: Record<PartName, readonly unknown[]> = {
    realms,
    armies,
    npcs: [...npcs],
    ledger,
    combats,
    parties,
    events,
    disbanded: moved.map(({ id }) => id).filter((id) => !turn.armies.has(id)),
    gained: holdings.filter(({ held }) => held),
    lost: holdings.filter(({ held }) => !held),
    answers: answer ? [answer] : [],
  };
  const names = (Object.keys(PARTS) as PartName[]).filter((name) => rows[name].length > 0);
  if (names.length === 0) return;
  const values = names.map((name) => JSON.stringify(rows[name]));
  await turn.db.executeQuery(CompiledQuery.raw(statementFor(names), values));
}
