// For a studio that keeps its own accounts.
import * as z from "zod";
import { id } from "../../core/input/fields.js";
import { changeFaction } from "../economy/faction.js";
import { realmView, viewOfRealm } from "../economy/view.js";
import { done, named } from "../http/fields.js";
import { type Call, route } from "../http/route.js";
import { command } from "../turn/command.js";
import { look } from "../turn/open.js";
import { type Realm, realmOf, type Turn } from "../turn/turn.js";
import { seconds } from "../world/schema.js";
import { displayName } from "./names.js";
import { createPlayer, deletePlayer, externalId, playerParams, whoIs } from "./players.js";
import { issueToken, revokeTokens, tokenView } from "./tokens.js";

/** A command on the player that the path names. */
export async function onPlayer<Answer>(
  call: Call<z.infer<typeof playerParams>>,
  work: (turn: Turn, realm: Realm) => Answer | Promise<Answer>,
) {
  const player = await whoIs(call.context.db, call.params);
  return command(call, { players: [player] }, (turn) => work(turn, realmOf(turn, player, "player")));
}

/** A command's answer has the realm as it then stands, as a player's own has under `me`. */
export const withPlayer = z.object({ player: realmView });

export const serviceRoutes = [
  route({
    name: "createPlayer",
    at: "POST /service/players",
    access: "service",
    summary: "Make a player under your own id, even where registration is closed",
    body: z.strictObject({ external_id: externalId, name: displayName.optional(), faction: id().optional() }),
    status: 201,
    answer: realmView,
    handle: (call) => command(call, {}, async (turn) => viewOfRealm(turn, await createPlayer(turn, call.body))),
  }),
  route({
    name: "getPlayerRealm",
    at: "GET /service/players/:player",
    access: "service",
    summary: "A player's realm",
    params: playerParams,
    answer: realmView,
    async handle({ context, params }) {
      const player = await whoIs(context.db, params);
      const turn = await look(context, { players: [player] });
      return viewOfRealm(turn, realmOf(turn, player, "player"));
    },
  }),
  route({
    name: "deletePlayer",
    at: "DELETE /service/players/:player",
    access: "service",
    summary: "Delete a player's account, for good",
    params: playerParams,
    answer: done,
    handle: (call) => onPlayer(call, (turn, realm) => deletePlayer(turn, realm).then(() => ({}))),
  }),
  route({
    name: "setPlayerFaction",
    at: "PUT /service/players/:player/faction",
    access: "service",
    summary: "Change a player's faction, without the wait",
    params: playerParams,
    body: z.strictObject({ faction: id() }),
    answer: withPlayer,
    handle: (call) =>
      onPlayer(call, async (turn, realm) => {
        await changeFaction(turn, realm, named("faction", turn.world.fields.faction, call.body.faction));
        return { player: viewOfRealm(turn, realm) };
      }),
  }),
  route({
    name: "issueToken",
    at: "POST /service/players/:player/tokens",
    access: "service",
    sealed: true,
    summary: "Get a token to hand to a player's client",
    params: playerParams,
    body: z.strictObject({ seconds: seconds(1).optional().describe("Its life. Absent: the world's token_seconds.") }),
    status: 201,
    answer: tokenView,
    handle: (call) => onPlayer(call, (turn, realm) => issueToken(call.context, turn, realm.id, call.body.seconds)),
  }),
  route({
    name: "revokeTokens",
    at: "DELETE /service/players/:player/tokens",
    access: "service",
    summary: "Revoke all of a player's tokens",
    params: playerParams,
    answer: done,
    handle: (call) => onPlayer(call, ({ db }, realm) => revokeTokens(db, realm.id).then(() => ({}))),
  }),
];
