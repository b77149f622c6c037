import { sum } from "../../core/lists.js";
import { approximate } from "../../core/numbers/written.js";
import { capitalised, figure, percent, series } from "../../core/report/figures.js";
import type { Section, Table } from "../../core/report/prose.js";
import { enemyOf, ROLES } from "../../core/roles.js";
import type {
  FleetEvent,
  FleetRound,
  GroupName,
  Hit,
  LapseReason,
  NotedModifier,
  Shot,
  Toll,
  Volley,
} from "./report.js";
import type { FleetScenario } from "./scenario.js";
import { counted, effects, words } from "./wording.js";

export function explainRound(
  { round, before, volleys, after, strength }: FleetRound,
  scenario: FleetScenario,
): Section {
  const left = ROLES.map(
    (role) => `the ${role} has ${counted(strength[role].ships, "ship")} (${figure(strength[role].hp)} HP)`,
  );
  const told = (events: FleetEvent[]) => events.flatMap((event) => tell(event, scenario));
  return {
    heading: `Round ${round}`,
    body: [...told(before), ...volleys.flatMap(volleyLines), ...told(after), `${capitalised(series(left))}.`],
  };
}

/** A sentence for each source. */
export function modifierLines(modifiers: readonly NotedModifier[]): string[] {
  const sourceOf = ({ source, from, name, raised_by }: NotedModifier) => {
    const label = from === undefined ? (name ?? "From the scenario") : `${capitalised(words(from))} (${source})`;
    return raised_by === undefined ? label : `${label}, raised by the ${raised_by} role`;
  };
  const sources = [...new Set(modifiers.map(sourceOf))];
  return sources.map(
    (source) => `${source}: ${effects(modifiers.filter((modifier) => sourceOf(modifier) === source))}.`,
  );
}

const named = ({ unit, position }: GroupName) => `${position} ${unit}`;
const killed = ({ destroyed }: Toll) => sum(destroyed.map(({ count }) => count));

function volleyLines(volley: Volley): Section["body"] {
  const { side, attack, direction, turned_from, counter, shots, passes } = volley;
  const from = turned_from === null ? direction : `${turned_from}, met as ${direction}`;
  const fired = sum(shots.map(({ damage }) => damage));
  const outcome = `${figure(fired)} damage, of which ${figure(volley.landed)} lands and destroys ${counted(volley.destroyed, "ship")}`;
  return [
    `The ${side} fires (attack ${attack}, ${from}, counter ×${figure(counter, 4)}): ${outcome}.`,
    shotTable(shots),
    ...passes.flatMap(({ damage, hits }, i) => [
      ...(i === 0 ? [] : [`${figure(damage)} is unspent, and goes on to the ${enemyOf(side)}'s survivors.`]),
      hitTable(hits),
    ]),
  ];
}

function shotTable(shots: readonly Shot[]): Table {
  const times = (factor: number | null) => (factor === null || factor === 1 ? "" : `×${figure(factor, 4)}`);
  const rows = shots.map((shot) => [
    named(shot),
    figure(shot.count),
    figure(shot.each),
    ...[shot.exposure, shot.first_strike, shot.crit].map(times),
    figure(shot.damage),
    shot.type,
    shot.next_crit === null ? "" : `next crit in ${counted(shot.next_crit, "attack")}`,
  ]);
  return { rows: [["fired by", "ships", "each", "exposure", "first strike", "crit", "damage", "type", ""], ...rows] };
}

function hitTable(hits: readonly Hit[]): Table {
  const types = [...new Set(hits.flatMap(({ parts }) => parts.map(({ type }) => type)))];
  const some = (amount: number) => (amount === 0 ? "" : figure(amount));
  const rows = hits.map((hit) => [
    named(hit),
    figure(sum(hit.parts.map(({ damage }) => damage))),
    ...types.map((type) => some(-(hit.parts.find((part) => part.type === type)?.stopped ?? 0))),
    some(-hit.evaded),
    some(hit.landed - hit.dealt),
    figure(hit.landed),
    hit.destroyed.map(({ count, hp }) => `${figure(count)} × ${figure(hp)}`).join(", "),
    hit.wounded ? `${figure(hit.wounded.from)} to ${figure(hit.wounded.to)}` : "",
  ]);
  return {
    rows: [
      [
        "hit",
        "takes",
        ...types.map((type) => `${type} shield`),
        "evaded",
        "overkill",
        "lands",
        "kills × HP",
        "wounds one",
      ],
      ...rows,
    ],
  };
}

const LAPSES: Record<LapseReason, string> = {
  no_ships: "it has no such ships",
  cooldown: "the ability is on cooldown",
  no_room: "the assignments do not fit the ships that are left",
};

export function tell(event: FleetEvent, scenario: FleetScenario): string[] {
  const side = `The ${event.side}`;
  switch (event.event) {
    case "formation_ordered":
      return [
        `${side} orders ${event.formation} ${figure(event.seconds_before)} s before the round; the change takes ${figure(event.seconds)} s.`,
      ];
    case "formation_changed": {
      if (!event.fleet) return [`${side} now stands in ${event.formation}.`];
      const groups = event.fleet.groups.map((group) => `${figure(group.count)} ${named(group)}`);
      const modifiers = event.fleet.modifiers.filter(({ source }) => source === "formation");
      return [`${side} now stands in ${event.formation}: ${series(groups)}.`, ...modifierLines(modifiers)];
    }
    case "ability": {
      const what = [
        event.cloaks && "cloaked",
        effects(event.modifiers),
        event.power !== 1 && `at ${percent(event.power)} power`,
      ];
      return [
        `${side}'s ${named(event)} group uses ${words(event.ability)} for ${counted(event.rounds, "round")}: ${what.filter(Boolean).join(", ")}.`,
      ];
    }
    case "order_lapsed": {
      const { ability, formation, template } = scenario[event.side].orders?.[event.order] ?? {};
      return [`${side}'s order for ${words(ability ?? formation ?? template ?? "")} lapses: ${LAPSES[event.reason]}.`];
    }
    case "retreat_announced":
      return [`${side} announces a retreat, and still fights this round.`];
    case "retreat_barred":
      return [`${side} cannot retreat, since the defender announced first.`];
    case "trait_stacked": {
      const each = [
        effects(event.modifiers),
        event.drain !== 0 && `${percent(approximate(event.drain))} of its HP a round`,
      ];
      const span = event.rounds === null ? "the battle" : counted(event.rounds, "round");
      return [
        `${side} has ${counted(event.stacks, "stack")} of ${words(event.trait)} for ${span}; each is ${each.filter(Boolean).join(", ")}.`,
      ];
    }
    case "trait_lapsed":
      return [`${side}'s stacks of ${words(event.trait)} lapse.`];
    case "drain":
      return [
        `${side} loses ${figure(event.damage)} HP and ${counted(sum(event.hits.map(killed)), "ship")} to ${words(event.trait)}.`,
      ];
    case "composition_lost":
      return [`${side} no longer has the ships for ${words(event.composition)}.`];
    default:
      throw new TypeError("no such event");
  }
}
