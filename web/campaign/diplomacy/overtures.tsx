import { useState } from "react";
import { Checkbox, SelectField } from "../../design/field.js";
import { lasting } from "../../server/countdown.js";
import { useGame } from "../../server/game.js";
import { OrderButton } from "../order-button.js";
import { spanOptions } from "../spans.js";
import { declareWar, offerTreaty } from "../war-api.js";
import { PactLine } from "./pact-line.js";
import { otherSide, ourSide, type Party } from "./standing.js";

const DAY = 86_400;
const TREATY_SECONDS = [DAY, 3 * DAY, 7 * DAY, 30 * DAY];

/** Declaring war on a player or an alliance, or offering a treaty. `isListed`: the page shows their pacts already. */
export function Overtures({ party, isListed }: { party: Party; isListed?: boolean }) {
  const { me, diplomacy, world } = useGame();
  const { notice_seconds, longest_treaty_seconds } = world.war.pacts;
  const spans = spanOptions(TREATY_SECONDS, longest_treaty_seconds);
  const [span, setSpan] = useState(spans[0]?.value ?? "");
  const [speaksForAll, setSpeaksForAll] = useState(false);
  const led = diplomacy.alliance?.leader_id === me.id ? diplomacy.alliance : undefined;
  const speaker = (speaksForAll && led) || me;
  const overture = { target_type: party.type, target_id: party.id, for_alliance: speaker !== me };
  const pacts = diplomacy.pacts.filter((pact) => otherSide(pact).id === party.id);
  const direct = pacts.filter((pact) => ourSide(pact).id === speaker.id);
  const isAtWar = direct.some(({ kind }) => kind === "war");
  const isAtPeace = pacts.some(({ kind, state }) => kind === "treaty" && state === "in_force");
  const hasOffered = direct.some(({ state, ours }) => state === "offered" && ours === "from");
  return (
    <>
      {!isListed && (
        <ul className="ruled">
          {pacts.map((pact) => (
            <PactLine key={pact.id} pact={pact} />
          ))}
        </ul>
      )}
      {led && <Checkbox label={`Speak for all of ${led.name}`} checked={speaksForAll} onChange={setSpeaksForAll} />}
      {!hasOffered && (
        <div className="overture">
          <SelectField label="A treaty that bars attacks for" options={spans} value={span} onChange={setSpan} />
          <OrderButton to={offerTreaty} input={{ ...overture, seconds: Number(span) }}>
            Offer a treaty
          </OrderButton>
        </div>
      )}
      {!isAtWar && !isAtPeace && (
        <div className="overture">
          <p className="soft small">
            A war begins {notice_seconds > 0 ? `${lasting(notice_seconds)} after it is declared` : "at once"}, and only
            a treaty ends it.
          </p>
          <OrderButton to={declareWar} input={overture} confirm="Really declare?">
            Declare war
          </OrderButton>
        </div>
      )}
    </>
  );
}
