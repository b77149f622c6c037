import { figure } from "../../src/core/report/figures.js";
import type { FleetRules } from "../../src/index.js";
import { Glyph } from "../design/glyph.js";
import { nameIn } from "../design/names.js";
import type { Handful } from "./arrange.js";

const hpOf = (ships: Handful) => ("hp" in ships ? ships.hp : undefined);

/** Such as "4 Cruiser at 150 HP". */
export function labelOf(rules: FleetRules, ships: Handful): string {
  const hp = hpOf(ships);
  return `${figure(ships.count)} ${nameIn(rules.units, ships.unit)}${hp === undefined ? "" : ` at ${figure(hp)} HP`}`;
}

export function BucketFace({ rules, ships }: { rules: FleetRules; ships: Handful }) {
  const hp = hpOf(ships);
  return (
    <>
      <Glyph id={ships.unit} units={rules.units} />
      <span className="bucket-text">
        <b>{figure(ships.count)}</b> <span>{nameIn(rules.units, ships.unit)}</span>{" "}
        {hp !== undefined && <em>at {figure(hp)} HP</em>}
      </span>
    </>
  );
}
