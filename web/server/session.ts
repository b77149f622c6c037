import { isMapping } from "../../src/core/json.js";
import { storeOf } from "./store.js";

export interface Session {
  token?: string | undefined;
  /** Why there is no token any more. The server judges expiry, since this device's clock may be wrong. */
  ended?: "signed_out" | "expired" | "deleted" | undefined;
}

/** Two worlds behind one proxy share an origin, and so its storage. */
const KEY = `casus.session:${location.pathname}`;

/** Storage throws where the user has switched it off. A session then lasts until the page is left. */
function stored(): Session {
  try {
    const kept: unknown = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return isMapping(kept) && typeof kept.token === "string" ? { token: kept.token } : {};
  } catch {
    return {};
  }
}

export const session = storeOf(stored());

function keep(next: Session): void {
  try {
    if (next.token) localStorage.setItem(KEY, JSON.stringify(next));
    else localStorage.removeItem(KEY);
  } catch {}
  session.set(next);
}

export const beginSession = (token: string): void => keep({ token });
export const endSession = (ended: Session["ended"]): void => keep({ ended });

// Every tab is the same player.
addEventListener("storage", ({ key }) => {
  if (key === KEY || key === null) session.set(stored());
});
