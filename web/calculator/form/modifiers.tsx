import { STACKINGS } from "../../../src/core/modifiers.js";
import { targetsOf } from "../../../src/core/ruleset/units.js";
import type { Rules } from "../../../src/engine/models.js";
import { optionsOf } from "../../design/names.js";
import { Amount, Choice, Fold, Words } from "./inputs.js";
import { countOf, Entries } from "./lists.js";
import type { Slot } from "./slot.js";

/** A side's own bonuses. With dice they are whole points on a roll, which simply add up. */
export function Modifiers({ slot, rules, stats }: { slot: Slot; rules: Rules; stats: readonly string[] }) {
  const stacks = rules.model !== "dice";
  return (
    <Fold title="Modifiers" note={countOf(slot)} slots={[slot]}>
      <Entries slot={slot} noun="Modifier" fresh={{ stat: stats[0], magnitude: stacks ? "10%" : 1 }}>
        {(modifier) => (
          <div className="fields">
            <Choice slot={modifier.at("stat")} label={stacks ? "Stat" : "Roll"} options={optionsOf(undefined, stats)} />
            <Amount slot={modifier.at("magnitude")} label="Size" signed />
            <Choice
              slot={modifier.at("unit")}
              label="On"
              none="All units"
              options={optionsOf(rules.units, [...targetsOf(rules).keys()])}
            />
            {rules.model === "fleet" && (
              <Choice
                slot={modifier.at("position")}
                label="Position"
                none="Anywhere"
                options={optionsOf(rules.positions, rules.position_order)}
              />
            )}
            {stacks && (
              <Choice
                slot={modifier.at("stacking")}
                label="Stacking"
                usual="additive"
                options={optionsOf(undefined, STACKINGS)}
              />
            )}
            {(modifier.at("stacking").value === "highest_only" || modifier.at("group").value !== undefined) && (
              <Words slot={modifier.at("group")} label="Group" />
            )}
            <Words slot={modifier.at("name")} label="Name" />
          </div>
        )}
      </Entries>
    </Fold>
  );
}
