// Times are milliseconds since 1970: game time, unless a comment says real time.
// `json` keeps the order of keys, which a ruleset's units rely on; `jsonb` is for what SQL looks into.
export const WORLD = `
create domain casus.ulid as text collate "C";
create domain casus.counts as jsonb check (not value @? '$.* ? (@ < 0)');

create table casus.worlds (
  version integer primary key,
  source json not null,
  real_at bigint not null,
  game_at bigint not null
);

create table casus.rulesets (hash text primary key, ruleset json not null);

create table casus.regions (id integer primary key);

create table casus.free_plots (x integer, y integer, region integer not null, primary key (region, x, y));

create table casus.npcs (
  id casus.ulid primary key,
  kind text not null,
  region integer not null,
  x integer not null,
  y integer not null,
  generation integer not null default 0,
  survivors casus.counts,
  defeated boolean not null default false,
  respawn_at bigint,
  fought_at bigint not null default 0
) with (fillfactor = 80);
create index on casus.npcs (region);

create table casus.alliances (
  id casus.ulid primary key,
  name text not null,
  name_key text collate "C" not null unique,
  leader_id casus.ulid not null,
  founded_at bigint not null
);

create table casus.players (
  id casus.ulid primary key,
  name text,
  name_key text collate "C" unique,
  external_id text unique,
  faction text,
  faction_changed_at bigint,
  region integer not null,
  x integer not null,
  y integer not null,
  units casus.counts not null default '{}',
  resources casus.counts not null default '{}',
  accumulators casus.counts not null default '{}',
  training jsonb not null default '[]',
  research jsonb,
  walls integer not null default 0,
  wall_damage bigint not null default 0,
  garrison casus.counts not null default '{}',
  stance text,
  heroes jsonb not null default '[]',
  works jsonb not null default '[]',
  unprotected boolean not null default false,
  besieged_by casus.ulid,
  alliance_id casus.ulid references casus.alliances,
  joined_at bigint,
  created_at bigint not null,
  settled_at bigint not null,
  due_at bigint,
  deleted_at bigint
) with (fillfactor = 80);
create index on casus.players (region);
create index on casus.players (due_at) where due_at is not null;
create index on casus.players (alliance_id) where alliance_id is not null;

create table casus.invitations (
  alliance_id casus.ulid references casus.alliances,
  player_id casus.ulid,
  at bigint not null,
  primary key (alliance_id, player_id)
);
create index on casus.invitations (player_id);

create table casus.pacts (
  id casus.ulid primary key,
  kind text not null check (kind in ('war', 'treaty')),
  from_id casus.ulid not null, -- a player or an alliance, as is to_id
  to_id casus.ulid not null,
  seconds integer,
  starts_at bigint,
  ends_at bigint
);
create index on casus.pacts (from_id);
create index on casus.pacts (to_id);

create table casus.armies (
  id casus.ulid primary key,
  player_id casus.ulid not null,
  mission text not null,
  state text not null,
  target_type text not null,
  target_id casus.ulid not null,
  leader_id casus.ulid,
  units casus.counts not null,
  resources casus.counts not null,
  heroes jsonb not null,
  stance text,
  leg jsonb not null,
  due_at bigint
) with (fillfactor = 80);
create index on casus.armies (player_id);
create index on casus.armies (target_id, due_at) where state <> 'returning';
create index on casus.armies (target_id) where state in ('stationed', 'besieging');
create index on casus.armies (leader_id) where leader_id is not null;
create index on casus.armies (due_at, id) where due_at is not null;

create table casus.passwords (player_id casus.ulid primary key references casus.players, hash text not null);

create table casus.tokens (
  hash text collate "C" primary key,
  player_id casus.ulid not null references casus.players,
  expires_at bigint not null -- real time
);
create index on casus.tokens (player_id);

create table casus.answers (
  id text collate "C" primary key,
  fingerprint text not null,
  status smallint not null,
  body text not null,
  created_at bigint not null -- real time
);
create index on casus.answers using brin (created_at);

create table casus.modifiers (
  source text not null check (source in ('faction', 'research', 'buff', 'grant')),
  key text not null,
  position integer not null,
  name text,
  stat text not null check (stat in ('atk', 'def', 'power')),
  unit text, -- null: all units
  magnitude jsonb not null,
  stacking text not null,
  "group" text,
  role text,
  primary key (source, key, position)
);

create table casus.active_modifiers (
  player_id casus.ulid references casus.players,
  source text,
  key text,
  expires_at bigint,
  primary key (player_id, source, key)
);

create function casus.keep_faction_modifiers() returns trigger language plpgsql as $$
begin
  delete from casus.active_modifiers where player_id = new.id and source = 'faction';
  if new.faction is not null then
    insert into casus.active_modifiers (player_id, source, key) values (new.id, 'faction', new.faction);
  end if;
  return null;
end $$;
create trigger keep_faction_modifiers after insert or update of faction on casus.players
  for each row execute function casus.keep_faction_modifiers();

create table casus.ledger (
  player_id casus.ulid not null,
  id bigint generated by default as identity,
  army_id casus.ulid, -- null: at home
  at bigint not null,
  reason text not null,
  ref text,
  units jsonb not null,
  resources jsonb not null,
  primary key (player_id, id)
);

create table casus.combats (
  id casus.ulid primary key,
  at bigint not null,
  kind text not null,
  attacker_id casus.ulid not null,
  target_type text not null,
  target_id text not null,
  rules_hash text not null,
  report json not null
);

create table casus.combat_parties (
  player_id casus.ulid not null,
  id bigint generated by default as identity,
  combat_id casus.ulid not null,
  role text not null,
  enemy_id casus.ulid,
  primary key (player_id, id)
);
create index on casus.combat_parties (player_id, enemy_id, id) where enemy_id is not null;

create table casus.tower_climbers (
  player_id casus.ulid primary key references casus.players,
  floor integer not null,
  arrival integer not null,
  reached_at bigint not null,
  titles jsonb not null
);
create index on casus.tower_climbers (floor desc, arrival);
create table casus.tower_floors (floor integer primary key, arrivals integer not null, standing integer not null);
create table casus.tower_blocks (floor integer, block integer, standing integer not null, primary key (floor, block));

create table casus.outbox (
  id bigint generated by default as identity primary key,
  player_id casus.ulid not null,
  at bigint not null,
  type text not null,
  data json not null
);

create table casus.events (
  position bigint primary key,
  player_id casus.ulid not null,
  at bigint not null,
  type text not null,
  data json not null,
  published_at bigint not null -- real time
);
create index on casus.events (player_id, position);

create table casus.event_log (newest bigint not null, dropped bigint not null);
insert into casus.event_log values (0, 0);

-- Some players, and the owners of the armies that stand at some players' homes.
create function casus.with_visitors(player_ids text[], site_ids text[]) returns text[] language plpgsql stable as $$
begin
  return player_ids || array(
    select player_id::text from casus.armies where target_id = any(site_ids) and state in ('stationed', 'besieging'));
end $$;

-- All that a turn needs to know, from one snapshot.
create function casus.look(player_ids text[], npc_ids text[], site_ids text[]) returns json language plpgsql stable
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
declare
  army_ids text[];
  target_ids text[];
  party_ids text[];
begin
  if site_ids <> '{}' then player_ids := casus.with_visitors(player_ids, site_ids); end if;
  select array_agg(id::text), array_agg(target_id::text) into army_ids, target_ids
    from casus.armies where player_id = any(player_ids) and state <> 'returning';
  if cardinality(player_ids) > 1 then
    party_ids := player_ids || array(
      select alliance_id::text from casus.players where id = any(player_ids) and alliance_id is not null);
  end if;
  return json_build_object(
    'world', (select max(version) from casus.worlds),
    'realms', array(
      select to_json(realm) from (
        select p.*, array(
          select json_build_object('source', a.source, 'key', a.key, 'expires_at', a.expires_at, 'modifiers', array(
            select json_strip_nulls(json_build_object('name', m.name, 'stat', m.stat, 'unit', m.unit,
              'magnitude', m.magnitude, 'stacking', m.stacking, 'group', m."group", 'role', m.role))
            from casus.modifiers m where (m.source, m.key) = (a.source, a.key) order by m.position))
          from casus.active_modifiers a where a.player_id = p.id) as holdings
        from casus.players p where p.id = any(player_ids) and p.deleted_at is null) realm),
    'npcs', array(select to_json(n) from casus.npcs n where n.id = any(npc_ids)),
    'armies', array(
      select to_json(a) from casus.armies a
      where a.player_id = any(player_ids) or a.leader_id = any(army_ids)
        or (a.target_id = any(player_ids) and a.state in ('stationed', 'besieging'))),
    'pacts', array(
      -- The || keeps to_id from its index, which would be probed for every pair of parties.
      select to_json(p) from casus.pacts p
      where party_ids is not null and p.from_id = any(party_ids) and p.to_id || '' = any(party_ids)),
    -- When an army is next due at one of these places, or at one where their armies are or are going.
    'due_at', (
      select min(first.due_at) from (select distinct unnest(player_ids || npc_ids || target_ids) as id) place,
        lateral (
          select due_at from casus.armies a
          where a.target_id = place.id and a.state <> 'returning' and a.due_at is not null order by due_at limit 1) first));
end $$;

-- The same under locks, in one round trip. Each statement here sees what the last one waited for.
create function casus.hold(
  answer_id text, player_ids text[], npc_ids text[], site_ids text[], out answer json, out snapshot json
) language plpgsql set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
begin
  if answer_id is not null then
    perform pg_advisory_xact_lock(hashtextextended(answer_id, 0));
    select to_json(a) into answer from casus.answers a where a.id = answer_id;
    if found then return; end if;
  end if;
  -- A process that freezes must not hold its locks for ever.
  perform set_config('idle_in_transaction_session_timeout', '30s', true), pg_advisory_xact_lock_shared(1667330933, 1);
  if site_ids <> '{}' then player_ids := casus.with_visitors(player_ids, site_ids); end if;
  perform from casus.players where id = any(player_ids) order by id for no key update;
  perform from casus.npcs where id = any(npc_ids) order by id for no key update;
  snapshot := casus.look(player_ids, npc_ids, '{}');
end $$;
`;
