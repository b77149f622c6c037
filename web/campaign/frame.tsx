import { Suspense } from "react";
import type { RealmView } from "../../src/server/economy/view.js";
import { LinkButton } from "../design/button.js";
import { Empty, Loading } from "../design/states.js";
import { useRefreshAt } from "../server/clock.js";
import { useEvents } from "../server/events.js";
import { useGame } from "../server/game.js";
import { announce, News } from "../server/news.js";
import { Boundary } from "../shell/boundary.js";
import { useRoute } from "../shell/router.js";
import { Alarms } from "./alarms.js";
import { RealmBar } from "./realm-bar.js";
import { SECTIONS } from "./sections.js";
import { tidingOf } from "./tidings.js";
import "./realm.css";

/** Units join one by one, and only an order's last is an event. */
function nextDelivery({ count, delivered, starts_at, done_at }: RealmView["training"][number]): number {
  const [start, end] = [Date.parse(starts_at), Date.parse(done_at)];
  return Math.ceil(start + ((end - start) * (delivered + 1)) / count);
}

/** What stays on screen in every section: the realm, the way to the others, and the news. */
export function Frame() {
  const game = useGame();
  const route = useRoute();
  const sections = SECTIONS.filter(({ isOffered }) => isOffered?.(game) ?? true);
  const [path = sections[0]?.path] = route.rest;
  const current = sections.find((section) => section.path === path);

  useEvents((event) => {
    const tiding = tidingOf(event, game);
    if (tiding) announce(tiding);
  });
  useRefreshAt([
    ...game.me.training.map(nextDelivery),
    game.me.protected_until,
    ...game.diplomacy.pacts.flatMap(({ starts_at, ends_at }) => [starts_at, ends_at]),
    ...[...game.marches.own, ...game.marches.visitors].map(({ next_wear_at }) => next_wear_at),
    ...game.marches.rallies.map(({ departs_at }) => departs_at),
  ]);

  return (
    <>
      <div className="realm">
        <RealmBar />
        <nav aria-label="Campaign">
          {sections.map((section) => (
            <a
              key={section.path}
              href={`#/campaign/${section.path}`}
              aria-current={section === current ? "page" : undefined}
            >
              {section.label}
              <Tally count={section.tally?.(game) ?? 0} />
            </a>
          ))}
        </nav>
      </div>
      <Alarms section={path} />
      <Boundary resetOn={route}>
        <Suspense key={path} fallback={<Loading />}>
          {current ? (
            <current.View />
          ) : (
            <Empty
              title="There is no such place"
              action={<LinkButton href="#/campaign">Back to your realm</LinkButton>}
            >
              The link may be cut off, or meant for another world.
            </Empty>
          )}
        </Suspense>
      </Boundary>
      <News />
    </>
  );
}

function Tally({ count }: { count: number }) {
  return count > 0 && <span className="tally">{count}</span>;
}
