import type { FastifyBaseLogger } from "fastify";
import type { Database } from "./database/open.js";
import type { EnginePool } from "./engine/pool.js";
import type { EventHub } from "./events/hub.js";
import type { Metrics } from "./http/metrics.js";
import type { Alarm } from "./timers/alarm.js";
import type { Worlds } from "./world/store.js";

/** What the features of one server process share. */
export interface Context extends Database {
  readonly worlds: Worlds;
  /** Real time. */
  readonly clock: () => number;
  readonly alarm: Alarm;
  readonly events: EventHub;
  readonly engine: EnginePool;
  readonly metrics: Metrics;
  readonly log: FastifyBaseLogger;
}
