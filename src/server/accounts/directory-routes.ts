import * as z from "zod";
import type { RatioDefender } from "../../models/ratio/scenario.js";
import { intelOn } from "../attacks/intel.js";
import { byUlid, document, instant, paged, pageOf, pageQuery } from "../http/fields.js";
import { route } from "../http/route.js";
import { iso } from "../time.js";
import { climberOf } from "../tower/standings.js";
import { look } from "../turn/open.js";
import { realmOf } from "../turn/turn.js";
import { playerCard, playerCards } from "./directory.js";
import { displayName, nameKey } from "./players.js";

const playerView = playerCard.extend({
  tower_floor: z.int(),
  titles: z.array(z.string()),
  intel: z
    .object({ as_of: instant, defender: document<RatioDefender>("Their side of a scenario, under pvp_rules.") })
    .nullable()
    .describe("Where the world's intel is met: what you last met in battle, or null if you never have."),
});
export type PlayerView = z.infer<typeof playerView>;

/** Sorts after every name that begins with what it follows. */
const LAST_CHARACTER = "\u{10ffff}";

export const directoryRoutes = [
  route({
    name: "listPlayers",
    at: "GET /game/players",
    access: "player",
    summary: "Players, by name",
    query: z.strictObject({ ...pageQuery, name: displayName.optional().describe("What their names begin with.") }),
    answer: pageOf(playerCard),
    async handle({ context, query: { name = "", cursor = "", limit } }) {
      const found = await playerCards(context.db)
        .where("name_key", ">", Buffer.from(cursor, "base64url").toString().replaceAll("\0", ""))
        .where("name_key", ">=", nameKey(name))
        .where("name_key", "<", nameKey(name) + LAST_CHARACTER)
        .orderBy("name_key")
        .limit(limit + 1)
        .execute();
      const { rows, next_cursor } = paged(found, limit, (row) => Buffer.from(nameKey(row.name)).toString("base64url"));
      return { items: rows, next_cursor };
    },
  }),
  route({
    name: "getPlayer",
    at: "GET /game/players/:id",
    access: "player",
    summary: "A player, and what you know of their defence",
    params: byUlid,
    answer: playerView,
    async handle({ context, player, params }) {
      const turn = await look(context, { players: [params.id] });
      const enemy = realmOf(turn, params.id, "id");
      const { id, name, faction, region, x, y } = enemy;
      const { floor, titles } = await climberOf(context.db, id);
      const known = await intelOn(turn, player, enemy);
      const intel = known ? { as_of: iso(known.asOf), defender: known.defender } : null;
      return { id, name, faction, region, x, y, tower_floor: floor, titles, intel };
    },
  }),
];
