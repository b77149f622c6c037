// Every write goes through here, which is what makes it happen exactly once.
import { sql } from "kysely";
import type { Context } from "../context.js";
import type { Db } from "../database/tables.js";
import { problemJson } from "../http/problems.js";
import type { Call } from "../http/route.js";
import { PROBLEMS, Problem } from "../problem.js";
import { earliest } from "../time.js";
import { keptAnswer, replay, Sent, toKeep } from "./answers.js";
import type { Cast } from "./cast.js";
import { broughtTo, hold, persist } from "./open.js";
import { save } from "./save.js";
import type { Turn } from "./turn.js";

interface Write extends Pick<Call, "context" | "status" | "retry"> {
  /** False where a refusal shows that the caller is not who the key belongs to. */
  keepsRefusals?: boolean;
}
type Work<T> = (turn: Turn) => T | Promise<T>;

/** The game's own refusals are answers too: an attack that was refused must not happen on its retry. */
const isRefusal = (error: unknown) => error instanceof Problem && [404, 409].includes(PROBLEMS[error.code]);

async function transact<Answer>({ context, status, retry }: Write, first: Cast, work: Work<Answer>) {
  const { sent, turn } = await persist(context, first, (cast, clock) =>
    context.db.transaction().execute(async (transaction) => {
      const held = await hold(context, transaction, cast, retry?.id);
      if ("kept" in held) return { sent: replay<Answer>(retry as NonNullable<typeof retry>, held.kept) };
      const turn = broughtTo(held, clock());
      const sent = new Sent<Answer>(status, JSON.stringify((await work(turn)) ?? {}));
      await save(turn, retry && toKeep(retry, sent, context.clock()));
      return { sent, turn };
    }),
  );
  if (turn) announce(context, turn);
  return sent;
}

/** Follows a turn's commit. */
export function announce({ alarm, events, metrics }: Context, { changes }: Turn): void {
  const due = earliest(changes.alarms);
  if (due !== null) alarm.setFor(due);
  if (changes.events.length > 0) events.poke();
  for (const { target_type, report } of changes.combats) metrics.combats.inc({ target_type, result: report.result });
}

async function keepingRefusals<Answer>(write: Write, attempt: Promise<Sent<Answer>>): Promise<Sent<Answer>> {
  try {
    return await attempt;
  } catch (error) {
    if (!write.retry || write.keepsRefusals === false || !isRefusal(error)) throw error;
    // Another try may have got in since the rollback. Whichever is kept first is the answer to both.
    const problem = problemJson(error);
    return transact({ ...write, status: problem.status }, {}, () => problem as Answer);
  }
}

/**
 * Runs a request's work with its cast locked, and saves the turn. Whatever the work throws leaves no trace,
 * and it may be run again from the start.
 */
export function command<Answer>(write: Write, cast: Cast, work: Work<Answer>): Promise<Sent<Answer>> {
  return keepingRefusals(write, transact(write, cast, work));
}

/** A turn that no request asked for. */
export async function timedTurn(context: Context, cast: Cast, work: Work<void> = () => {}): Promise<void> {
  await transact({ context, status: 200, retry: undefined }, cast, work);
}

/** For a write that needs the whole world to itself, which no turn can have. */
export function once<Answer>(write: Write, work: (transaction: Db) => Promise<Answer>) {
  const { context, status, retry } = write;
  const attempt = context.bulk.transaction().execute(async (transaction) => {
    if (retry) await sql`select pg_advisory_xact_lock(hashtextextended(${retry.id}, 0))`.execute(transaction);
    const first = retry && (await keptAnswer<Answer>(transaction, retry));
    if (first) return first;
    const sent = new Sent<Answer>(status, JSON.stringify(await work(transaction)));
    if (retry)
      await transaction
        .insertInto("answers")
        .values(toKeep(retry, sent, context.clock()))
        .execute();
    return sent;
  });
  return keepingRefusals(write, attempt);
}
