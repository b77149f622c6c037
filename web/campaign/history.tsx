import { figure } from "../../src/core/report/figures.js";
import type { EntryView } from "../../src/server/history/routes.js";
import { LinkButton } from "../design/button.js";
import { Card } from "../design/card.js";
import { Badge } from "../design/notice.js";
import { Empty } from "../design/states.js";
import { Answered } from "../server/answered.js";
import { Ago } from "../server/countdown.js";
import { useGame } from "../server/game.js";
import { Pager, usePages } from "../server/pages.js";
import { useRoute } from "../shell/router.js";
import { listHistory } from "./api.js";
import { enemyOf, FightReport, isWon } from "./fight/report.js";
import { headcount, listed } from "./wording.js";

const HERE = "#/campaign/history";

export default function History() {
  const [, open] = useRoute().rest;
  const pages = usePages(listHistory, { limit: 10 });
  const toMap = <LinkButton href="#/campaign/map">Pick a target</LinkButton>;
  return (
    <div className="columns">
      <Card title="Your fights">
        <Answered query={pages} what="your history">
          {({ items }) =>
            items.length === 0 ? (
              <Empty title="No fights yet" action={toMap}>
                Every attack that you make or meet is kept here, with its replay.
              </Empty>
            ) : (
              <>
                <ul className="choices">
                  {items.map((entry) => (
                    <Fight key={entry.id} entry={entry} isOpen={entry.id === open} />
                  ))}
                </ul>
                <Pager pages={pages} labels={["Newer", "Older"]} />
              </>
            )
          }
        </Answered>
      </Card>
      {open && <FightReport key={open} id={open} close={HERE} />}
    </div>
  );
}

function Fight({ entry, isOpen }: { entry: EntryView; isOpen: boolean }) {
  const { rules } = useGame();
  const isDefence = entry.role === "defender";
  const lost = headcount(isDefence ? entry.defender_losses : entry.attacker_losses);
  const plunder = listed(entry.plunder);
  return (
    <li>
      <a className="fight-line" href={`${HERE}/${entry.id}`} aria-current={isOpen || undefined}>
        <Badge tone={isWon(entry) ? "good" : "error"}>{isWon(entry) ? "Won" : "Lost"}</Badge>
        <span>
          {isDefence ? "Attacked by" : "You attacked"} <b>{enemyOf(entry, rules)}</b>
          <span className="soft small">
            {lost === 0 ? "No losses" : `${figure(lost)} fell`}
            {plunder && ` · ${isDefence ? "robbed of" : "took"} ${plunder}`}
          </span>
        </span>
        <span className="soft small">
          <Ago at={entry.at} />
        </span>
      </a>
    </li>
  );
}
