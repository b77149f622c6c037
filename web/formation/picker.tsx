import { useMemo } from "react";
import { CasusError } from "../../src/core/errors.js";
import { Icon } from "../design/icon.js";
import { nameIn } from "../design/names.js";
import { type Fleet, placed, tried } from "./arrange.js";
import { Outline } from "./outline.js";
import { shapeOf } from "./shape.js";

interface Props {
  fleet: Fleet;
  value: string | null;
  /** A barred formation can be asked for too, so that the editor may say what bars it. */
  onChange(formation: string): void;
}

export function FormationPicker({ fleet: { rules, side }, value, onChange }: Props) {
  const { role, research } = side;
  const formations = useMemo(
    () =>
      Object.keys(rules.formations).map((formation) => {
        const bar = tried(() => placed({ rules, side: { role, research, formation, units: {} } }));
        return { formation, bar: bar instanceof CasusError ? bar.reason : undefined };
      }),
    [rules, role, research],
  );
  return (
    <fieldset className="formation-picker" aria-label="Formation">
      {formations.map(({ formation, bar }) => (
        <button
          key={formation}
          type="button"
          className={bar && "barred"}
          title={bar}
          aria-pressed={formation === value}
          onClick={() => onChange(formation)}
        >
          <Outline shape={shapeOf(rules, formation)} specks={13} />
          {bar && <Icon name="close" />}
          <span>{nameIn(rules.formations, formation)}</span>
        </button>
      ))}
    </fieldset>
  );
}
