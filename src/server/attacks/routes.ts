import * as z from "zod";
import { oneOf } from "../../core/input/fields.js";
import { checkHostility } from "../diplomacy/standing.js";
import { ulid } from "../http/fields.js";
import { route } from "../http/route.js";
import { command } from "../turn/command.js";
import { read } from "../turn/open.js";
import { own } from "../turn/turn.js";
import { attack } from "./fight.js";
import { armyFields, attackView, insistence, preview, previewView } from "./shapes.js";
import { atHand, mustered } from "./sides.js";
import { castOf, isNpc, placeOf, targetAt } from "./targets.js";

export const aimed = z.strictObject({
  target_type: oneOf(["npc", "player"], "type of target"),
  target_id: ulid,
  ...armyFields,
});

export const attackRoutes = [
  route({
    name: "attack",
    at: "POST /game/combat/attack",
    access: "player",
    summary: "Attack an NPC or a player, at once",
    body: aimed.extend(insistence),
    answer: attackView,
    handle(call) {
      const { player, body } = call;
      return command(call, castOf(player, body), (turn) => {
        const realm = own(turn, player);
        const [attackers, place] = [atHand(turn, realm, body), placeOf(turn, player, body)];
        if (!isNpc(place)) {
          checkHostility(turn, realm, place, "instant");
          realm.unprotected = true;
        }
        return attack(turn, "instant", attackers, targetAt(turn, place), body.if_unchanged);
      });
    },
  }),
  route({
    name: "previewAttack",
    at: "POST /game/combat/preview",
    access: "player",
    readOnly: true,
    summary: "What an attack would do, with any army; nothing is saved",
    body: aimed,
    answer: previewView,
    handle: ({ context, player, body }) =>
      read(context, castOf(player, body), (turn) =>
        preview(
          turn,
          mustered(turn, own(turn, player), body),
          targetAt(turn, placeOf(turn, player, body)),
          "target_id",
        ),
      ),
  }),
];
