import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { parse } from "../../core/input/parse.js";
import { checkJson } from "../../core/json.js";
import type { Context } from "../context.js";
import { Problem } from "../problem.js";
import { keptAnswer, retryKey, retryOf, Sent } from "../turn/answers.js";
import { BODY_BYTES } from "./body.js";
import { nothing } from "./fields.js";
import type { guardOf } from "./guard.js";
import { openApiOf } from "./openapi.js";
import { PROBLEM_TYPE } from "./problems.js";
import { isWrite, type Route } from "./route.js";

function send(reply: FastifyReply, { status, json, replayed }: Sent<unknown>): FastifyReply {
  if (replayed) reply.header("idempotent-replayed", "true");
  return reply
    .code(status)
    .type(status < 400 ? "application/json" : PROBLEM_TYPE)
    .send(json);
}

/** A key belongs to its caller. Routes for nobody in particular make their own, once they know the account. */
function retryFor(route: Route, request: FastifyRequest) {
  const { kind, player, credential } = request.caller ?? {};
  if (!isWrite(route) || credential === undefined) return undefined;
  return route.sealed ? retryOf(request, credential, credential) : retryOf(request, `${kind}:${player ?? ""}`);
}

export function mount(app: FastifyInstance, context: Context, guard: ReturnType<typeof guardOf>, route: Route): void {
  const [method = "", url = ""] = route.at.split(" ");
  const status = route.status ?? 200;
  const bodyLimit = route.bodyBytes ?? BODY_BYTES;

  /** A write such as logging out ends the token that it came with, and its retry is still owed the first answer. */
  const mayBeRetry = (request: FastifyRequest, error: unknown) =>
    route.sealed && error instanceof Problem && error.code === "unauthenticated" && retryKey(request) !== undefined;
  const turnedAway = new WeakMap<FastifyRequest, unknown>();

  app.route({
    method,
    url,
    bodyLimit,
    exposeHeadRoute: method === "GET" && route.mediaType === undefined,
    schema: openApiOf(route, bodyLimit),
    async onRequest(request, reply) {
      reply.header("cache-control", "no-store");
      try {
        await guard(route, request, reply);
      } catch (error) {
        if (!mayBeRetry(request, error)) throw error;
        turnedAway.set(request, error);
      }
    },
    async handler(request, reply) {
      const written = request.body ?? {};
      checkJson(written, Math.max(bodyLimit * 2, BODY_BYTES));
      const retry = retryFor(route, request);
      if (route.sealed) {
        const first = retry && (await keptAnswer(context.db, retry));
        if (first) return send(reply, first);
        if (turnedAway.has(request)) throw turnedAway.get(request);
      }
      const answer = await route.handle({
        context,
        player: request.caller?.player,
        credential: request.caller?.credential,
        params: route.params && parse(route.params, { ...(request.params as object) }),
        query: parse(route.query ?? nothing, { ...(request.query as object) }),
        body: parse(route.body ?? nothing, written),
        ...{ status, retry, request, reply },
      });
      if (answer instanceof Sent) return send(reply, answer);
      if (route.mediaType) return reply.type(route.mediaType).send(answer);
      return send(reply, new Sent(status, JSON.stringify(answer)));
    },
  });
}
