import * as z from "zod";
import type { RatioDefender } from "../../models/ratio/scenario.js";
import { intelOn } from "../attacks/intel.js";
import { homeTarget } from "../attacks/targets.js";
import { byUlid, document, instant, pageOf } from "../http/fields.js";
import { route } from "../http/route.js";
import { terrainAt } from "../map/ground.js";
import { iso } from "../time.js";
import { climberOf } from "../tower/standings.js";
import { look, read } from "../turn/open.js";
import { realmOf } from "../turn/turn.js";
import { cardOf, playerCard, playerCards } from "./directory.js";
import { byNameQuery, pageByName } from "./names.js";

const playerView = playerCard.extend({
  terrain: z.string().nullable(),
  tower_floor: z.int(),
  titles: z.array(z.string()),
  intel: z
    .object({ as_of: instant, defender: document<RatioDefender>("Their side of a scenario, under pvp_rules.") })
    .nullable()
    .describe("Where the world's intel is met: what you last met in battle, or null if you never have."),
});
export type PlayerView = z.infer<typeof playerView>;

export const directoryRoutes = [
  route({
    name: "listPlayers",
    at: "GET /game/players",
    access: "player",
    summary: "Players, by name",
    query: byNameQuery,
    answer: pageOf(playerCard),
    async handle({ context, query }) {
      const { items, next_cursor } = await pageByName(query, (range, limit) =>
        playerCards(context.db).where(range).orderBy("name_key").limit(limit).execute(),
      );
      const turn = await look(context, {});
      return { items: items.map((row) => cardOf(turn, row)), next_cursor };
    },
  }),
  route({
    name: "getPlayer",
    at: "GET /game/players/:id",
    access: "player",
    summary: "A player, and what you know of their defence",
    params: byUlid,
    answer: playerView,
    handle: ({ context, player, params }) =>
      read(context, { sites: [params.id] }, async (turn) => {
        const enemy = realmOf(turn, params.id, "id");
        const { floor, titles } = await climberOf(context.db, enemy.id);
        const known = await intelOn(turn, player, homeTarget(turn, enemy));
        const intel = known ? { as_of: iso(known.asOf), defender: known.defender } : null;
        const terrain = terrainAt(turn.world.map, enemy) ?? turn.world.rules.defaults.terrain ?? null;
        return { ...cardOf(turn, enemy), terrain, tower_floor: floor, titles, intel };
      }),
  }),
];
