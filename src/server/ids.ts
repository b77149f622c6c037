import { randomFillSync } from "node:crypto";
import { monotonicFactory } from "ulid";

const pool = new Uint8Array(4096);
let used = pool.length;

/** A ULID takes sixteen draws, and asking the system for each costs more than the battle that it names. */
function draw(): number {
  if (used === pool.length) {
    randomFillSync(pool);
    used = 0;
  }
  return (pool[used++] ?? 0) / 256;
}

const next = monotonicFactory(draw);

/** A ULID. Those of one process sort in the order that they were made. */
export const newId = (): string => next();
