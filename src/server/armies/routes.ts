import * as z from "zod";
import { oneOf } from "../../core/input/fields.js";
import { aimed } from "../attacks/routes.js";
import { armyFields, attackView, insistence, preview, previewView } from "../attacks/shapes.js";
import { atHand, mustered } from "../attacks/sides.js";
import { campTarget, castOf } from "../attacks/targets.js";
import { MISSIONS } from "../database/tables.js";
import { withMe } from "../economy/routes.js";
import { viewOfRealm } from "../economy/view.js";
import { byUlid } from "../http/fields.js";
import { type Call, route } from "../http/route.js";
import { refuse } from "../problem.js";
import type { Cast } from "../turn/cast.js";
import { command } from "../turn/command.js";
import { read } from "../turn/open.js";
import { type Army, own, type Realm, type Turn } from "../turn/turn.js";
import { seconds } from "../world/schema.js";
import { assault, join, recall, send } from "./orders.js";
import { armyOutlook, marchOutlook, outlookView } from "./outlook.js";
import { besiegerOf } from "./roster.js";
import { stormCamp } from "./sieges.js";
import { armyView, marchesView, viewerOf, viewOfMarches } from "./view.js";

const marchBody = aimed.extend({
  mission: oneOf(MISSIONS, "mission")
    .default("attack")
    .describe("An NPC can only be attacked. reinforce and relieve go to an ally."),
  rally_seconds: seconds(1).optional().describe("Wait this long at home, for allies to join."),
});

const withArmy = withMe.extend({ army: armyView });
export type OrderView = z.infer<typeof withArmy>;

/** A command whose answer has an army, and the caller's realm. */
function order(
  call: Call<unknown, unknown, unknown, string>,
  work: (turn: Turn, realm: Realm) => Army | Promise<Army>,
  cast: Cast = { players: [call.player] },
) {
  return command(call, cast, async (turn) => {
    const realm = own(turn, call.player);
    const army = await work(turn, realm);
    return { army: (await viewerOf(turn, realm, [army]))(army), me: viewOfRealm(turn, realm) };
  });
}

const campBefore = (turn: Turn, realm: Realm) =>
  besiegerOf(turn, realm) ?? refuse("wrong_state", "You are not besieged.");

export const armyRoutes = [
  route({
    name: "listMarches",
    at: "GET /game/marches",
    access: "player",
    summary: "Your armies, those that are coming or have come to you, and your alliance's rallies",
    answer: marchesView,
    handle: ({ context, player }) =>
      read(context, { players: [player] }, (turn) => viewOfMarches(turn, own(turn, player))),
  }),
  route({
    name: "march",
    at: "POST /game/marches",
    access: "player",
    summary: "Send an army, or call a rally",
    body: marchBody,
    status: 201,
    answer: withArmy,
    handle: (call) => order(call, (turn, realm) => send(turn, realm, call.body), castOf(call.player, call.body)),
  }),
  route({
    name: "previewMarch",
    at: "POST /game/marches/preview",
    access: "player",
    readOnly: true,
    summary: "When any army would arrive, and how its fight would go in the weather then; nothing is saved",
    body: marchBody,
    answer: outlookView,
    handle: ({ context, player, body }) =>
      read(context, castOf(player, body), (turn) => marchOutlook(turn, own(turn, player), body)),
  }),
  route({
    name: "previewArmy",
    at: "GET /game/marches/:id/preview",
    access: "player",
    summary: "The same for an army that is out, with all its rally; for a siege, its assault",
    params: byUlid,
    answer: outlookView,
    handle: ({ context, player, params }) =>
      read(context, { players: [player] }, (turn) => armyOutlook(turn, own(turn, player), params.id)),
  }),
  route({
    name: "joinRally",
    at: "POST /game/marches/:id/join",
    access: "player",
    summary: "Add an army to an ally's rally",
    params: byUlid,
    body: z.strictObject({ units: armyFields.units }),
    status: 201,
    answer: withArmy,
    handle: (call) => order(call, (turn, realm) => join(turn, realm, call.params.id, call.body.units)),
  }),
  route({
    name: "recall",
    at: "POST /game/marches/:id/recall",
    access: "player",
    summary: "Call an army home, from the road, a rally, an ally or a siege; or send a reinforcement of yours away",
    description: "An army that leads a rally takes all its followers back with it.",
    params: byUlid,
    answer: withArmy,
    handle: (call) => order(call, (turn, realm) => recall(turn, realm, call.params.id)),
  }),
  route({
    name: "assault",
    at: "POST /game/marches/:id/assault",
    access: "player",
    summary: "Storm the home that your army besieges, which ends the siege",
    params: byUlid,
    body: z.strictObject(insistence),
    answer: attackView,
    handle: (call) =>
      command(call, { players: [call.player] }, (turn) =>
        assault(turn, own(turn, call.player), call.params.id, call.body.if_unchanged),
      ),
  }),
  route({
    name: "sally",
    at: "POST /game/defence/sally",
    access: "player",
    summary: "Attack the army that besieges you; a victory ends the siege",
    body: z.strictObject({ ...armyFields, ...insistence }),
    answer: attackView,
    handle: (call) =>
      command(call, { sites: [call.player] }, (turn) => {
        const realm = own(turn, call.player);
        const [attackers, besieger] = [atHand(turn, realm, call.body), campBefore(turn, realm)];
        return stormCamp(turn, "sally", attackers, besieger, call.body.if_unchanged);
      }),
  }),
  route({
    name: "previewSally",
    at: "POST /game/defence/sally/preview",
    access: "player",
    readOnly: true,
    summary: "What a sally would do, with any army; nothing is saved",
    body: z.strictObject(armyFields),
    answer: previewView,
    handle: ({ context, player, body }) =>
      read(context, { sites: [player] }, (turn) => {
        const realm = own(turn, player);
        return preview(turn, mustered(turn, realm, body), campTarget(turn, campBefore(turn, realm)));
      }),
  }),
];
