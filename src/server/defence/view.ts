import * as z from "zod";
import { armiesOf, heroesAtHome } from "../armies/roster.js";
import type { Work } from "../database/tables.js";
import { amounts, instant } from "../http/fields.js";
import { added, inFull } from "../ledger/post.js";
import { iso, isoOrNull } from "../time.js";
import type { Realm, Turn } from "../turn/turn.js";
import { garrisonOf, garrisonRoom, highestWalls, tacticsOf, wallsOf } from "./posture.js";
import { protectedUntil } from "./protection.js";
import { nextWalls } from "./works.js";

const span = z.object({ starts_at: instant, done_at: instant });
const spanOf = ({ starts_at, done_at }: Work) => ({ starts_at: iso(starts_at), done_at: iso(done_at) });

/** The part of a realm's view that is about war. */
export const defenceView = z.object({
  units_away: amounts.describe("In all your armies."),
  alliance_id: z.string().nullable(),
  protected_until: instant.nullable().describe("Until then, no player may attack you."),
  besieged_by: z.string().nullable().describe("The army that leads the siege. Production has stopped."),
  stance: z.string().nullable().describe("For your defence, and for attacks that name none."),
  walls: z.object({
    level: z.int(),
    max_level: z.int(),
    damage: z.int().describe("The wear on the top level, which falls at the world's war.walls.strength."),
    building: span.nullable(),
    next: z.object({ level: z.int(), cost: amounts, seconds: z.int() }).nullable(),
  }),
  garrison: z.object({ ordered: amounts, manned: amounts, room: z.int() }),
  heroes: z.array(z.object({ hero: z.string(), at_home: z.boolean() })),
  recruiting: z.array(span.extend({ hero: z.string() })),
});

export function viewOfDefence(turn: Turn, realm: Realm): z.infer<typeof defenceView> {
  const { world } = turn;
  const full = (units: Realm["units"]) => inFull(world.rules.unit_order, units);
  const building = realm.works.find(({ kind }) => kind === "walls");
  const atHome = heroesAtHome(turn, realm);
  return {
    units_away: full(armiesOf(turn, realm).reduce((all, { units }) => added(all, units), {})),
    alliance_id: realm.alliance_id,
    protected_until: isoOrNull(protectedUntil(turn, realm)),
    besieged_by: realm.besieged_by,
    stance: tacticsOf(world, realm.stance, []).stance ?? world.rules.defaults.stance ?? null,
    walls: {
      level: wallsOf(world, realm),
      max_level: highestWalls(world),
      damage: realm.wall_damage,
      building: building ? spanOf(building) : null,
      next: nextWalls(world, realm) ?? null,
    },
    garrison: {
      ordered: full(realm.garrison),
      manned: full(garrisonOf(world, realm)),
      room: garrisonRoom(world, realm),
    },
    heroes: realm.heroes.map((hero) => ({ hero, at_home: atHome.includes(hero) })),
    recruiting: realm.works.flatMap((work) => (work.kind === "hero" ? [{ hero: work.hero, ...spanOf(work) }] : [])),
  };
}
