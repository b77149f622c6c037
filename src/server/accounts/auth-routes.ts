import type { FastifyInstance, FastifyRequest } from "fastify";
import * as z from "zod";
import { flag, id } from "../../core/input/fields.js";
import type { Db } from "../database/tables.js";
import { done } from "../http/fields.js";
import { checkRate, type Limiter, limiterOf } from "../http/guard.js";
import { type Call, route } from "../http/route.js";
import { Problem, refuse } from "../problem.js";
import { retryOf } from "../turn/answers.js";
import { command } from "../turn/command.js";
import { own } from "../turn/turn.js";
import { displayName, nameKey } from "./names.js";
import { hashPassword, password } from "./passwords.js";
import { createPlayer, deletePlayer } from "./players.js";
import { issueToken, revokeTokens, tokenView } from "./tokens.js";

const accounts = (db: Db) => db.selectFrom("passwords").innerJoin("players", "id", "player_id").select(["id", "hash"]);
const accountNamed = (db: Db, name: string) => accounts(db).where("name_key", "=", nameKey(name)).executeTakeFirst();
const accountOf = (db: Db, player: string) => accounts(db).where("id", "=", player).executeTakeFirst();

const wrongPassword = (): never => refuse("wrong_password", "The name or the password is wrong.", "password");

const guessLimiters = new WeakMap<FastifyInstance, Limiter>();
const guessedAt = new WeakMap<FastifyRequest, string>();

/** Guesses at one account are limited too, wherever they come from. A right one is not counted. */
async function checkPassword({ context, request }: Call, account: string, text: string, stored: string | undefined) {
  const limiter =
    guessLimiters.get(request.server) ??
    limiterOf(request.server, context, "wrong_passwords_per_hour", (guess) => guessedAt.get(guess) ?? "");
  guessLimiters.set(request.server, limiter);
  guessedAt.set(request, account);
  checkRate(await limiter(request), "wrong passwords an hour for one account");
  const stretched = await hashPassword(text, stored);
  if (stretched.matches) await limiter(request, { refund: true });
  return stretched;
}

const registerBody = z.strictObject({ name: displayName, password: password(), faction: id().optional() });

/** The caller is whoever has this name. A retry finds the account, and with the same password opens the first answer. */
async function register(call: Call<unknown, unknown, z.infer<typeof registerBody>>) {
  const { context, request, body } = call;
  const account = await accountNamed(context.db, body.name);
  const { hash, secret } = account
    ? await checkPassword(call, account.id, body.password, account.hash)
    : await hashPassword(body.password);
  const retry = retryOf(request, `name:${nameKey(body.name)}`, secret);
  if (!account && (await context.worlds.refresh(context.db)).settings.registration === "closed")
    refuse("registration_closed", "This server takes no new players.");
  try {
    return await command({ ...call, retry, keepsRefusals: false }, {}, async (turn) => {
      const { id: player_id } = await createPlayer(turn, body);
      await turn.db.insertInto("passwords").values({ player_id, hash }).execute();
      return issueToken(context, turn, player_id);
    });
  } catch (error) {
    // Two tries that ran side by side each drew a salt, and so cannot know each other. The later one starts over.
    const raced = !account && error instanceof Problem && error.code === "idempotency_key_reused";
    if (raced && (await accountNamed(context.db, body.name))) return register(call);
    throw error;
  }
}

/** For what a stolen token alone must not do. */
async function confirm(call: Call<unknown, unknown, { password: string }, string>): Promise<void> {
  const account = await accountOf(call.context.db, call.player);
  if (!account) refuse("forbidden", "This account has no password; the studio that made it looks after it.");
  if (!(await checkPassword(call, account.id, call.body.password, account.hash)).matches) wrongPassword();
}

export const authRoutes = [
  route({
    name: "register",
    at: "POST /auth/register",
    access: "public",
    signIn: true,
    summary: "Make an account, and get its first token",
    body: registerBody,
    status: 201,
    answer: tokenView,
    handle: register,
  }),
  route({
    name: "logIn",
    at: "POST /auth/login",
    access: "public",
    signIn: true,
    summary: "Get a token",
    body: z.strictObject({ name: displayName, password: password(1) }),
    answer: tokenView,
    async handle(call) {
      const { context, request, body } = call;
      const account = await accountNamed(context.db, body.name);
      const { matches, secret } = await checkPassword(
        call,
        account?.id ?? nameKey(body.name),
        body.password,
        account?.hash,
      );
      if (!account || !matches) return wrongPassword();
      const retry = retryOf(request, `name:${nameKey(body.name)}`, secret);
      return command({ ...call, retry }, { players: [account.id] }, async (turn) => {
        // Hashing is slow, and the password may have changed meanwhile.
        if ((await accountOf(turn.db, account.id))?.hash !== account.hash) wrongPassword();
        return issueToken(context, turn, account.id);
      });
    },
  }),
  route({
    name: "logOut",
    at: "POST /auth/logout",
    access: "player",
    sealed: true,
    summary: "Revoke this token, or all of yours",
    body: z.strictObject({ everywhere: flag().default(false) }),
    answer: done,
    handle: (call) =>
      command(call, { players: [call.player] }, async ({ db }) => {
        await revokeTokens(db, call.player, call.body.everywhere ? {} : { only: call.credential });
        return {};
      }),
  }),
  route({
    name: "changePassword",
    at: "PUT /auth/password",
    access: "player",
    sealed: true,
    signIn: true,
    summary: "Change your password, which revokes your other tokens",
    body: z.strictObject({ password: password(1), new_password: password() }),
    answer: done,
    async handle(call) {
      await confirm(call);
      const { hash } = await hashPassword(call.body.new_password);
      return command(call, { players: [call.player] }, async ({ db }) => {
        await db.updateTable("passwords").set({ hash }).where("player_id", "=", call.player).execute();
        await revokeTokens(db, call.player, { except: call.credential });
        return {};
      });
    },
  }),
  route({
    name: "deleteAccount",
    at: "POST /auth/delete-account",
    access: "player",
    sealed: true,
    signIn: true,
    summary: "Delete your account, for good",
    body: z.strictObject({ password: password(1) }),
    answer: done,
    async handle(call) {
      await confirm(call);
      return command(call, { players: [call.player] }, async (turn) => {
        await deletePlayer(turn, own(turn, call.player));
        return {};
      });
    },
  }),
];
