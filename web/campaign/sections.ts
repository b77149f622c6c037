import { type ComponentType, lazy } from "react";
import type { Game } from "../server/game.js";

export interface Section {
  /** It is shown at `#/campaign/<path>`, and reads the rest of the address itself. */
  path: string;
  label: string;
  View: ComponentType;
  /** Absent: in every world. */
  isOffered?(game: Game): boolean;
}

/** The first is where a player lands. */
export const SECTIONS: readonly Section[] = [
  { path: "map", label: "Map", View: lazy(() => import("./map/section.js")) },
  { path: "army", label: "Army", View: lazy(() => import("./economy/army.js")) },
  {
    path: "research",
    label: "Research",
    View: lazy(() => import("./economy/research.js")),
    isOffered: ({ world: { economy } }) => Object.keys({ ...economy.research, ...economy.buffs }).length > 0,
  },
  {
    path: "tower",
    label: "Tower",
    View: lazy(() => import("./tower.js")),
    isOffered: ({ rules }) => rules.tower !== undefined,
  },
  { path: "history", label: "History", View: lazy(() => import("./history.js")) },
  {
    path: "battles",
    label: "Battles",
    View: lazy(() => import("../battles/section.js")),
    isOffered: ({ world }) => world.hosted.rules.length > 0,
  },
  { path: "account", label: "Account", View: lazy(() => import("./account.js")) },
];
