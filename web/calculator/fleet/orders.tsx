import type { FleetRules } from "../../../src/index.js";
import { AUTO } from "../../../src/models/fleet/ruleset.js";
import { SelectField } from "../../design/field.js";
import { displayName, optionsOf } from "../../design/names.js";
import { Amount, Choice, Fold, GroupError } from "../form/inputs.js";
import { countOf, Entries } from "../form/lists.js";
import { assign, listOf, mappingOf, type Slot, textOf } from "../form/slot.js";

/** No id begins like this, since an id has no capitals. */
const TEMPLATE = "Template ";

/** One menu for a `formation` or a `template`, of a side or of one of its orders. */
export function FormationChoice({
  slot,
  side,
  rules,
  none,
}: {
  slot: Slot;
  side: Slot;
  rules: FleetRules;
  none?: string;
}) {
  const [formation, template] = [slot.at("formation"), slot.at("template")];
  const templates = new Set(
    [...listOf(side.at("templates").value), ...rules.templates].map((it) => textOf(mappingOf(it).name)),
  );
  const options = [
    ...optionsOf(rules.formations),
    ...[...templates].map((name) => ({ value: TEMPLATE + name, label: `Template: ${displayName(name)}` })),
    ...(slot === side && (templates.size > 0 || formation.value === AUTO)
      ? [{ value: AUTO, label: "First template that fits" }]
      : []),
  ];
  if (options.length === 0) return null;
  return (
    <SelectField
      label="Formation"
      none={none}
      options={options}
      value={template.value === undefined ? textOf(formation.value) : TEMPLATE + textOf(template.value)}
      error={formation.error ?? template.error}
      onChange={(id) => {
        const name = id.startsWith(TEMPLATE) ? id.slice(TEMPLATE.length) : undefined;
        assign(slot, { formation: name || !id ? undefined : id, template: name });
      }}
    />
  );
}

export function Orders({ side, rules }: { side: Slot; rules: FleetRules }) {
  const orders = side.at("orders");
  const [[ability], [formation]] = [Object.keys(rules.abilities), Object.keys(rules.formations)];
  const kinds = [
    { value: "retreat", label: "Retreat", fresh: { retreat: true } },
    ...(ability ? [{ value: "ability", label: "Use an ability", fresh: { ability } }] : []),
    ...(formation ? [{ value: "formation", label: "Re-form", fresh: { formation } }] : []),
  ];
  return (
    <Fold title="Orders" note={countOf(orders)} slots={[orders]}>
      <Entries slot={orders} noun="Order" fresh={{ round: 2, retreat: true }}>
        {(order) => {
          const kind = ["retreat", "ability"].find((key) => order.at(key).value) ?? "formation";
          const changeKind = (next: string) =>
            order.set({ round: order.at("round").value, ...kinds.find(({ value }) => value === next)?.fresh });
          return (
            <>
              <div className="fields">
                <Amount slot={order.at("round")} label="Round" />
                <SelectField label="Order" options={kinds} value={kind} onChange={changeKind} />
                {kind === "ability" && <AbilityFields order={order} rules={rules} />}
                {kind === "formation" && (
                  <>
                    <FormationChoice slot={order} side={side} rules={rules} />
                    <Amount
                      slot={order.at("seconds_before")}
                      label="Seconds before"
                      placeholder={String(rules.round_seconds)}
                    />
                  </>
                )}
              </div>
              <GroupError message={order.at("retreat").error ?? order.at("assignments").error} />
            </>
          );
        }}
      </Entries>
    </Fold>
  );
}

function AbilityFields({ order, rules }: { order: Slot; rules: FleetRules }) {
  return (
    <>
      <Choice slot={order.at("ability")} label="Ability" options={optionsOf(rules.abilities)} />
      <Choice
        slot={order.at("unit")}
        label="Ship"
        none="All that have it"
        options={optionsOf(rules.units, rules.unit_order)}
      />
      <Choice
        slot={order.at("position")}
        label="Position"
        none="Anywhere"
        options={optionsOf(rules.positions, rules.position_order)}
      />
    </>
  );
}
