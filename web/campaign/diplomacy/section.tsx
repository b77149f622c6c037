import { useState } from "react";
import { Button } from "../../design/button.js";
import { Card } from "../../design/card.js";
import { TextField } from "../../design/field.js";
import { Tabs } from "../../design/tabs.js";
import { Refused } from "../../server/answered.js";
import { useGame } from "../../server/game.js";
import { Pager, usePages } from "../../server/pages.js";
import { PlayerPicker } from "../../server/player-picker.js";
import { errorAt } from "../../server/refusal.js";
import { listAlliances } from "../war-api.js";
import { counted } from "../wording.js";
import { Alliance, Unallied } from "./alliance.js";
import { Overtures } from "./overtures.js";
import { PactLine } from "./pact-line.js";
import type { Party } from "./standing.js";

export default function Diplomacy() {
  const { diplomacy, world } = useGame();
  return (
    <div className="columns">
      {diplomacy.alliance ? <Alliance alliance={diplomacy.alliance} /> : <Unallied />}
      {world.player_attacks !== "off" && (
        <div className="stack">
          <Card title="Wars and treaties">
            {diplomacy.pacts.length === 0 && <p className="soft">You have no war, and no treaty.</p>}
            <ul className="ruled">
              {diplomacy.pacts.map((pact) => (
                <PactLine key={pact.id} pact={pact} />
              ))}
            </ul>
          </Card>
          <Envoy />
        </div>
      )}
    </div>
  );
}

const KINDS = [
  { id: "player", label: "To a player" },
  { id: "alliance", label: "To an alliance" },
] as const;

function Envoy() {
  const { alliance } = useGame().diplomacy;
  const [kind, setKind] = useState<Party["type"]>("player");
  const [party, setParty] = useState<Party>();
  const other = party && (
    <Button small variant="quiet" icon="back" autoFocus onClick={() => setParty(undefined)}>
      Somebody else
    </Button>
  );
  return (
    <Card title={party ? `Envoy to ${party.name}` : "Send an envoy"} actions={other}>
      {party ? (
        <Overtures party={party} isListed />
      ) : (
        <Tabs<Party["type"]> label="To whom" tabs={KINDS} value={kind} onChange={setKind}>
          {kind === "player" ? (
            <PlayerPicker
              label="Find a player"
              except={alliance?.members}
              onChange={({ id, name }) => setParty({ type: kind, id, name })}
            />
          ) : (
            <AlliancePicker onChange={setParty} />
          )}
        </Tabs>
      )}
    </Card>
  );
}

function AlliancePicker({ onChange }: { onChange(party: Party): void }) {
  const { me } = useGame();
  const [text, setText] = useState("");
  const pages = usePages(listAlliances, { name: text.trim() || undefined, limit: 6 }, { settleMs: 120 });
  const others = pages.value?.items.filter(({ id }) => id !== me.alliance_id);
  return (
    <div className="stack tight">
      <TextField
        label="Find an alliance"
        type="search"
        placeholder="The start of a name"
        value={text}
        onChange={setText}
        error={errorAt(pages.refusal, "name")}
      />
      <Refused refusal={pages.refusal} fields={["name"]} />
      {others?.length === 0 && <p className="soft small">No other alliance was found.</p>}
      <ul className="choices">
        {others?.map(({ id, name, size }) => (
          <li key={id}>
            <button type="button" onClick={() => onChange({ type: "alliance", id, name })}>
              <b>{name}</b>
              <span className="soft small">{counted(size, "member")}</span>
            </button>
          </li>
        ))}
      </ul>
      <Pager pages={pages} />
    </div>
  );
}
