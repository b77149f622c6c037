import { useState } from "react";
import { readId } from "../../../src/core/input/names.js";
import type { DiceRules } from "../../../src/index.js";
import { Button } from "../../design/button.js";
import { Card } from "../../design/card.js";
import { TextField } from "../../design/field.js";
import { displayName, optionsOf } from "../../design/names.js";
import { attempt } from "../../engine/problem.js";
import { Army } from "../form/army.js";
import { Amount, Choice, Flag, Fold, GroupError, Words } from "../form/inputs.js";
import { Entry } from "../form/lists.js";
import { mappingOf, type Slot } from "../form/slot.js";
import { planetNames, playerNames, withoutPlanet, withPlanet, withPlayer } from "./seats.js";

const PLACES = [
  { value: "space", label: "In space" },
  { value: "ground", label: "On the ground" },
  { value: "system", label: "In space, then on the ground" },
];

export function Battlefield({ root, rules }: { root: Slot; rules: DiceRules }) {
  const draft = mappingOf(root.value);
  const planets = planetNames(draft);
  const [seed, rounds] = [root.at("seed"), root.at("after_rounds")];
  return (
    <Card title="Battlefield" className="battlefield">
      <div className="battlefield-fields">
        <Choice
          slot={root.at("place")}
          label="Fought"
          usual={planets.length > 0 ? "system" : "space"}
          options={PLACES}
        />
        {draft.players !== undefined && (
          <Choice
            slot={root.at("active_player")}
            label="Active player"
            options={optionsOf(undefined, playerNames(draft))}
          />
        )}
        {(rules.nebula_bonus !== 0 || draft.nebula === true) && <Flag slot={root.at("nebula")} label="Nebula" />}
        <Flag slot={root.at("check_capacity")} label="Check capacity" />
      </div>
      <div className="folds">
        <Fold
          title="Planets, more players and seed"
          note={planets.map((name) => displayName(name)).join(", ")}
          slots={[root.at("planets"), seed, rounds]}
        >
          <Planets root={root} rules={rules} />
          <div className="columns">
            <Namer
              noun="planet"
              taken={planets}
              hint="Planets are invaded in this order."
              onAdd={(name) => root.set(withPlanet(draft, name))}
            />
            <Namer
              noun="player"
              taken={playerNames(draft)}
              hint="The active player attacks, and all others defend."
              onAdd={(name) => root.set(withPlayer(draft, name))}
            />
          </div>
          <div className="fields">
            <Words slot={seed} label="Seed" placeholder="0" hint="For the rolled battle and its replay" />
            <Amount slot={rounds} label="Also give the odds after" hint="So many rounds" />
          </div>
        </Fold>
      </div>
    </Card>
  );
}

function Planets({ root, rules }: { root: Slot; rules: DiceRules }) {
  const draft = mappingOf(root.value);
  const names = planetNames(draft);
  const ofKind = (kind: string) => rules.unit_order.filter((unit) => rules.units[unit]?.kind === kind);
  if (names.length === 0) return null;

  /** A plan for a planet that only the sides name needs the list written out first. */
  function planOf(index: number, key: string): Slot {
    const slot = root.at("planets").at(index).at(key);
    if (draft.planets) return slot;
    const write = (plan: unknown) =>
      root.at("planets").set(names.map((name, i) => (i === index ? { name, [key]: plan } : { name })));
    return { ...slot, at: (unit) => ({ ...slot.at(unit), set: (count) => write({ [unit]: count }) }) };
  }

  return (
    <div className="columns">
      {names.map((name, i) => (
        <Entry
          key={name}
          title={displayName(name)}
          error={root.at("planets").at(i).error}
          onRemove={() => root.set(withoutPlanet(draft, name))}
        >
          <div className="attacker stack tight">
            <Army
              slot={planOf(i, "landing")}
              rules={rules}
              legend="The attacker lands at most"
              among={ofKind("ground_force")}
            />
            <Army
              slot={planOf(i, "bombardment")}
              rules={rules}
              legend="And bombards with at most"
              among={ofKind("ship")}
            />
          </div>
          {planOf(i, "units").value !== undefined && (
            <div className="defender">
              <Army slot={planOf(i, "units")} rules={rules} legend="The defender has here" />
            </div>
          )}
        </Entry>
      ))}
      <GroupError message={root.at("planets").error} />
    </div>
  );
}

function Namer({
  noun,
  taken,
  hint,
  onAdd,
}: {
  noun: string;
  taken: readonly string[];
  hint: string;
  onAdd(name: string): void;
}) {
  const [text, setText] = useState("");
  const [error, setError] = useState<string>();

  function add(): void {
    const { value: name, problem } = attempt(() => readId(text));
    if (problem) setError(text.trim() ? problem.reason : "needs a name");
    else if (taken.includes(name)) setError("that name is taken");
    else {
      onAdd(name);
      setText("");
      setError(undefined);
    }
  }

  return (
    <div className="namer">
      <TextField
        label={`New ${noun}`}
        hint={hint}
        error={error}
        value={text}
        onChange={setText}
        onKeyDown={({ key }) => key === "Enter" && add()}
      />
      <Button icon="plus" aria-label={`Add the ${noun}`} onClick={add} />
    </div>
  );
}
