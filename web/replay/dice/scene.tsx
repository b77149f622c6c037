import type { DiceReport, DiceRules } from "../../../src/index.js";
import { Card } from "../../design/card.js";
import { UnitName } from "../../design/glyph.js";
import { displayName } from "../../design/names.js";
import { Standing } from "../standing.js";
import { DiceEvents } from "./events.js";
import type { DiceMoment } from "./timeline.js";

export function DiceScene({
  report,
  moment,
  rules,
}: {
  report: DiceReport;
  moment: DiceMoment;
  rules: DiceRules | undefined;
}) {
  const { roles } = report;
  return (
    <>
      <div className="columns level">
        {moment.forces.map(({ player, units }) => {
          const side = player === roles.attacker ? "attacker" : "defender";
          const rows = units.map((it) => ({
            ...it,
            label: <UnitName id={it.unit} units={rules?.units} />,
            share: it.count / it.most,
          }));
          return (
            <Card
              key={player}
              side={side}
              title={displayName(player)}
              actions={player !== side && <span className="soft">{side === "attacker" ? "Attacks" : "Defends"}</span>}
            >
              <Standing rows={rows} />
            </Card>
          );
        })}
      </div>
      {moment.events.length > 0 && (
        <Card>
          <DiceEvents events={moment.events} roles={roles} rules={rules} />
        </Card>
      )}
    </>
  );
}
