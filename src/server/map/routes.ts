import * as z from "zod";
import { wholeNumber } from "../../core/input/fields.js";
import type { RatioDefender } from "../../models/ratio/scenario.js";
import { playerCard, playerCards } from "../accounts/directory.js";
import { scout } from "../attacks/scout.js";
import { hints } from "../attacks/shapes.js";
import { amounts, byUlid, document, instant } from "../http/fields.js";
import { route } from "../http/route.js";
import { refuse } from "../problem.js";
import { iso, isoOrNull } from "../time.js";
import { look } from "../turn/open.js";
import { type Npc, own, type Turn } from "../turn/turn.js";
import { npcDefender, respawnIfDue } from "./npcs.js";
import { cornerOf, regionAt, regionPlace } from "./regions.js";

const npcView = z.object({
  id: z.string(),
  kind: z.string(),
  x: z.int(),
  y: z.int(),
  state: z.enum(["ready", "wounded", "defeated"]),
  respawns_at: instant.nullable().describe("When it is whole again."),
  units: amounts,
  hints,
  defender: document<RatioDefender>("Its side of a scenario, for previews of your own.").nullable(),
});
export type NpcView = z.infer<typeof npcView>;

const neighbour = z.int().nullable();

const regionView = z.object({
  region: z.int(),
  now: instant,
  x: z.int().describe("Its north-west tile. x grows to the east, and y to the south."),
  y: z.int(),
  size: z.int(),
  neighbours: z.object({ north: neighbour, east: neighbour, south: neighbour, west: neighbour }),
  npcs: z.array(npcView),
  players: z.array(playerCard),
});
export type RegionView = z.infer<typeof regionView>;

function viewOfNpc({ world, now }: Turn, npc: Npc): NpcView {
  respawnIfDue(npc, now);
  const { id, kind, x, y, defeated, survivors, respawn_at } = npc;
  const defender = defeated ? null : npcDefender(world.rules, npc);
  const { units = {}, hints = [] } = defender ? scout(world.rules, defender) : {};
  const state = defeated ? "defeated" : survivors ? "wounded" : "ready";
  return { id, kind, x, y, state, respawns_at: isoOrNull(respawn_at), units, hints, defender };
}

async function viewOfRegion(turn: Turn, region: number): Promise<RegionView> {
  const { db, world } = turn;
  const { id: last } = await db
    .selectFrom("regions")
    .select("id")
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirstOrThrow();
  if (region > last) refuse("not_found", "Nobody has settled that region yet.", "region");
  const here = regionPlace(region);
  const beside = (dx: number, dy: number) => {
    const other = regionAt({ x: here.x + dx, y: here.y + dy });
    return other <= last ? other : null;
  };
  const npcs = await db.selectFrom("npcs").selectAll().where("region", "=", region).orderBy("id").execute();
  return {
    region,
    now: iso(turn.now),
    ...cornerOf(world.map, region),
    size: world.map.region_size,
    neighbours: { north: beside(0, -1), east: beside(1, 0), south: beside(0, 1), west: beside(-1, 0) },
    npcs: npcs.filter(({ kind }) => kind in world.rules.npcs).map((npc) => viewOfNpc(turn, npc)),
    players: await playerCards(db).where("region", "=", region).orderBy("id").execute(),
  };
}

export const mapRoutes = [
  route({
    name: "getMap",
    at: "GET /game/map",
    access: "player",
    summary: "One region of the map, with its NPCs and players",
    query: z.strictObject({ region: wholeNumber().optional().describe("Absent: your own.") }),
    answer: regionView,
    async handle({ context, player, query }) {
      const turn = await look(context, { players: [player] });
      return viewOfRegion(turn, query.region ?? own(turn, player).region);
    },
  }),
  route({
    name: "getNpc",
    at: "GET /game/map/npcs/:id",
    access: "player",
    summary: "One NPC",
    params: byUlid,
    answer: npcView,
    async handle({ context, params }) {
      const turn = await look(context, { npcs: [params.id] });
      return viewOfNpc(turn, turn.npcs.get(params.id) ?? refuse("not_found", "There is no such NPC.", "id"));
    },
  }),
];
