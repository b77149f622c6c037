import * as z from "zod";
import { oneOf } from "../../core/input/fields.js";
import { ulid } from "../http/fields.js";
import { route } from "../http/route.js";
import { refuse } from "../problem.js";
import { command } from "../turn/command.js";
import { look } from "../turn/open.js";
import { own } from "../turn/turn.js";
import { attack, readArmy } from "./fight.js";
import { intelOn } from "./intel.js";
import { armyFields, attackView, insistence, preview, previewView } from "./shapes.js";
import { castOf, targetOf } from "./targets.js";

const aimed = z.strictObject({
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
      return command(call, castOf(player, body), (turn) =>
        attack(turn, own(turn, player), readArmy(turn, body.units), targetOf(turn, player, body), body.if_unchanged),
      );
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
    async handle({ context, player, body }) {
      const turn = await look(context, castOf(player, body));
      const [attacker, units, target] = [own(turn, player), readArmy(turn, body.units), targetOf(turn, player, body)];
      if (!target.realm) return preview(turn, attacker, units, target);
      const known = await intelOn(turn, player, target.realm);
      if (!known) refuse("no_intel", "You have not met this player in battle, so their army is unknown.", "target_id");
      return preview(turn, attacker, units, { ...target, defender: known.defender }, known.asOf);
    },
  }),
];
