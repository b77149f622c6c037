import { useState } from "react";
import type { Mapping } from "../../src/core/json.js";
import type { PlayerCard } from "../../src/server/accounts/directory.js";
import type { Terms } from "../../src/server/battles/tables.js";
import { Card } from "../design/card.js";
import { NumberField, SelectField, type Typed } from "../design/field.js";
import { displayName } from "../design/names.js";
import { Notice } from "../design/notice.js";
import { Refused } from "../server/answered.js";
import { lasting } from "../server/countdown.js";
import { useGame, useRuleset } from "../server/game.js";
import { PlayerPicker } from "../server/player-picker.js";
import { useAction } from "../server/use-action.js";
import { navigate } from "../shell/router.js";
import { addressOf } from "./addresses.js";
import { challenge } from "./api.js";
import { BackToBattles } from "./back.js";
import { firstBudget } from "./first-side.js";
import { SideForm } from "./side-form.js";
import { type HostedRules, WithRules } from "./with-rules.js";
import { KINDS, PLACES } from "./wording.js";

type Place = NonNullable<Terms["place"]>;
const PLACE_OPTIONS = Object.entries(PLACES).map(([value, label]) => ({ value, label }));

export function NewChallenge() {
  const { hosted } = useGame().world;
  const [opponent, setOpponent] = useState<PlayerCard>();
  const [name, setName] = useState("");
  const [place, setPlace] = useState<Place>("space");
  const [typed, setTyped] = useState<{ budget: Typed }>();
  const [wasTried, setTried] = useState(false);
  const { run, busy, refusal } = useAction();
  const chosen = hosted.rules.find((it) => it.name === name) ?? hosted.rules[0];
  const loaded = useRuleset(chosen?.hash).value;
  const rules = loaded?.hash === chosen?.hash && loaded?.model !== "ratio" ? loaded : undefined;
  if (!chosen) return null;

  const budget = typed ? typed.budget : rules && firstBudget(rules);
  const isSound = budget === undefined || (Number.isSafeInteger(budget) && Number(budget) > 0);
  const termsUnder = ({ model, hash }: HostedRules): Terms => ({
    rules: { name: chosen.name, model, hash },
    budget: isSound && budget !== undefined ? Number(budget) : null,
    place: model === "dice" ? place : null,
  });

  async function send(terms: Terms, side: Mapping): Promise<void> {
    setTried(true);
    if (!opponent) return;
    const offer = { opponent_id: opponent.id, rules: terms.rules.name, budget, place: terms.place ?? undefined, side };
    const battle = await run(challenge, offer);
    if (!battle) return;
    navigate(addressOf(battle.id));
    scrollTo(0, 0);
  }

  return (
    <div className="stack">
      <Card title="New challenge" actions={<BackToBattles />}>
        <div className="columns">
          <PlayerPicker label="Opponent" value={opponent?.id} onChange={setOpponent} />
          <div className="stack">
            <div className="fields hosted-terms">
              <SelectField
                label="Kind of battle"
                options={hosted.rules.map((it) => ({
                  value: it.name,
                  label: `${KINDS[it.model]}: ${displayName(it.name)}`,
                }))}
                value={chosen.name}
                onChange={(next) => {
                  setName(next);
                  setTyped(undefined);
                }}
              />
              <NumberField
                label="Budget for each side"
                placeholder="No limit"
                value={budget}
                onChange={(next) => setTyped({ budget: next })}
                error={isSound ? undefined : "must be a whole number above 0, or empty"}
              />
              {chosen.model === "dice" && (
                <SelectField
                  label="Where"
                  options={PLACE_OPTIONS}
                  value={place}
                  onChange={(it) => setPlace(it as Place)}
                />
              )}
            </div>
            {rules && (
              <p className="soft small">
                You attack. Your opponent sees these terms, but not your force.{" "}
                {rules.model === "fleet"
                  ? `A round fires every ${lasting(rules.round_seconds)}, and you give orders between them.`
                  : `You have ${lasting(hosted.decision_seconds)} for each decision, and then its default is taken.`}
              </p>
            )}
          </div>
        </div>
      </Card>
      <WithRules hash={chosen.hash}>
        {(ruleset) => (
          <SideForm
            key={ruleset.hash}
            rules={ruleset}
            seat="attacker"
            terms={termsUnder(ruleset)}
            verb="Send the challenge"
            busy={busy}
            onSubmit={(side) => send(termsUnder(ruleset), side)}
          >
            {wasTried && !opponent && <Notice tone="error">Choose an opponent first, at the top.</Notice>}
            <Refused refusal={refusal} />
          </SideForm>
        )}
      </WithRules>
    </div>
  );
}
