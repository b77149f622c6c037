// Everything exported here is promised for ever.
import "../engine/all-models.js";

import { assemble, type Server, type ServerOptions } from "./server.js";

export type { Server, ServerOptions };

/** Opens the database, brings it up to date, and listens. Bad options and a bad world throw a `CasusError`. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const { url, settle, close } = await assemble(options);
  return { url, settle, close };
}
