// Times are game time, in milliseconds since 1970.
export const BATTLES = `
create table casus.battles (
  id casus.ulid primary key,
  attacker_id casus.ulid not null,
  defender_id casus.ulid not null,
  terms json not null,
  status text not null,
  sides json not null,
  resigned json not null,
  seed text,
  round integer not null,
  waiting_for text,
  result text,
  created_at bigint not null,
  started_at bigint,
  due_at bigint,
  ended_at bigint,
  state json,
  report json,
  check ((due_at is null) = (ended_at is not null))
);
create index on casus.battles (attacker_id, id);
create index on casus.battles (defender_id, id);
create index on casus.battles (attacker_id, id) where ended_at is null;
create index on casus.battles (defender_id, id) where ended_at is null;
create index on casus.battles (due_at) where due_at is not null;
`;
