import type { ReactNode } from "react";
import type { Role } from "../../../src/core/roles.js";
import type { DiceRules } from "../../../src/index.js";
import { ROLLS } from "../../../src/models/dice/stats.js";
import { Button } from "../../design/button.js";
import { displayName, optionsOf } from "../../design/names.js";
import { Army } from "../form/army.js";
import { Amount, Choice, Flag, Fold, Words } from "../form/inputs.js";
import { Entries, namesIn, Picks } from "../form/lists.js";
import { Modifiers } from "../form/modifiers.js";
import { Side, SwapButton } from "../form/side.js";
import { itemsOf, listOf, mappingOf, type Slot, textOf } from "../form/slot.js";
import { Battlefield } from "./battlefield.js";
import { planetNames, withoutPlayer } from "./seats.js";

interface Part {
  slot: Slot;
  rules: DiceRules;
}

export function DiceForm({ root, rules, advice }: { root: Slot; rules: DiceRules; advice: ReactNode }) {
  const players = itemsOf(root.at("players"));
  const shared = { rules, planets: planetNames(mappingOf(root.value)) };
  return (
    <>
      <Battlefield root={root} rules={rules} />
      {players.length === 0 && (
        <>
          <Player {...shared} slot={root.at("attacker")} side="attacker" actions={<SwapButton root={root} />}>
            {advice}
          </Player>
          <Player {...shared} slot={root.at("defender")} side="defender" />
        </>
      )}
      {[...players.entries()].map(([seat, player]) => {
        const name = textOf(player.at("name").value);
        const isActive = name === root.at("active_player").value;
        const remove = () => root.set(withoutPlayer(mappingOf(root.value), seat));
        return (
          <Player
            key={seat}
            {...shared}
            slot={player}
            side={isActive ? "attacker" : "defender"}
            title={`${displayName(name)} ${isActive ? "attacks" : "defends"}`}
            actions={
              <Button variant="quiet" small icon="close" aria-label={`Remove ${displayName(name)}`} onClick={remove} />
            }
          />
        );
      })}
    </>
  );
}

interface PlayerProps extends Part {
  planets: readonly string[];
  side: Role;
  title?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

function Player({ rules, planets, children, ...card }: PlayerProps) {
  const { slot } = card;
  const folds = (
    <>
      <Arsenal slot={slot} rules={rules} />
      <Modifiers slot={slot.at("modifiers")} rules={rules} stats={ROLLS} />
      <Condition slot={slot} rules={rules} />
      <Tactics slot={slot} rules={rules} />
    </>
  );
  const ashore = rules.unit_order.filter((unit) => rules.units[unit]?.kind !== "ship");
  return (
    <Side {...card} folds={folds}>
      <Choice slot={slot.at("faction")} label="Faction" none="None" options={optionsOf(rules.factions)} />
      <Army slot={slot.at("units")} rules={rules} noteOf={(unit) => noteOf(rules, slot, unit)} />
      {planets.map((planet) => (
        <Army
          key={planet}
          slot={slot.at("planets").at(planet)}
          rules={rules}
          legend={`On ${displayName(planet)}`}
          among={ashore}
        />
      ))}
      {children}
    </Side>
  );
}

/** The unit's main roll, with this side's faction and upgrades. */
export function noteOf(rules: DiceRules, side: Slot, id: string): string {
  const faction = rules.factions[textOf(side.at("faction").value)];
  const upgraded = listOf(side.at("upgrades").value).includes(id)
    ? [rules.units[id]?.upgrade, faction?.upgrades[id]]
    : [];
  const layers = [rules.units[id], faction?.units[id], ...upgraded];
  const kind = (["combat", "cannon"] as const).find((kind) => layers.some((layer) => layer?.[kind]));
  const roll = kind && layers.findLast((layer) => layer?.[kind])?.[kind];
  if (!roll) return "";
  return `${kind === "cannon" ? "Cannon" : "Hits on"} ${roll.value}+${roll.dice > 1 ? ` ×${roll.dice}` : ""}`;
}

export function Arsenal({ slot, rules }: Part) {
  const [upgrades, effects] = [slot.at("upgrades"), slot.at("effects")];
  const factions = Object.values(rules.factions);
  const upgradable = rules.unit_order.filter(
    (unit) => rules.units[unit]?.upgrade || factions.some((it) => it.upgrades[unit]),
  );
  const innate = new Set(factions.flatMap((faction) => faction.effects));
  // What comes with a faction stands last, since choosing the faction brings it along.
  const ids = Object.keys(rules.effects)
    .sort()
    .sort((a, b) => Number(innate.has(a)) - Number(innate.has(b)));
  if (upgradable.length + ids.length === 0) return null;
  return (
    <Fold title="Upgrades and cards" note={namesIn(upgrades, effects)} slots={[upgrades, effects]}>
      <Picks slot={upgrades} legend="Upgraded units" noun="an upgrade" options={optionsOf(rules.units, upgradable)} />
      <Picks
        slot={effects}
        kind="bag"
        legend="Technologies, cards and abilities"
        noun="an effect"
        options={optionsOf(rules.effects, ids)}
      />
    </Fold>
  );
}

function Condition({ slot, rules }: Part) {
  const [damaged, adjacent] = [slot.at("damaged"), slot.at("adjacent_units")];
  const note = [damaged.value !== undefined && "Damaged", adjacent.value !== undefined && "Adjacent"]
    .filter(Boolean)
    .join(", ");
  return (
    <Fold title="Damage and support" note={note} slots={[damaged, adjacent]}>
      <Army slot={damaged} rules={rules} legend="Damaged already" />
      <Army slot={adjacent} rules={rules} legend="In adjacent systems" />
    </Fold>
  );
}

function Tactics({ slot, rules }: Part) {
  const [order, retreat] = [slot.at("loss_order"), slot.at("retreat")];
  const note = [order.value !== undefined && "Own order", retreat.value !== undefined && "May retreat"]
    .filter(Boolean)
    .join(", ");
  return (
    <Fold title="Losses and retreat" note={note} slots={[order, retreat]}>
      <Picks
        slot={order}
        kind="queue"
        legend="Lose these first"
        noun="a unit"
        options={optionsOf(rules.units, rules.unit_order)}
      />
      <div className="fields">
        <Amount slot={retreat.at("round")} label="Retreat in round" placeholder="Never" />
        <Amount slot={retreat.at("odds_below")} label="Or at odds below" placeholder="As in 20%" signed />
      </div>
      {retreat.value !== undefined && (
        <Entries
          slot={retreat.at("adjacent")}
          noun="Destination"
          fresh={{ name: `system_${listOf(retreat.at("adjacent").value).length + 1}`, friendly: true }}
        >
          {(system) => (
            <>
              <div className="fields">
                <Words slot={system.at("name")} label="Name" />
                <Choice
                  slot={system.at("anomaly")}
                  label="Anomaly"
                  none="None"
                  options={optionsOf(undefined, rules.no_retreat_into)}
                />
              </div>
              <div className="checks">
                <Flag slot={system.at("friendly")} label="Friendly" />
                <Flag slot={system.at("enemy_ships")} label="Enemy ships" />
              </div>
            </>
          )}
        </Entries>
      )}
    </Fold>
  );
}
