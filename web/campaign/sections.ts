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
  { path: "account", label: "Account", View: lazy(() => import("./account.js")) },
];
