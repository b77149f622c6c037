// A route is stated once. That statement checks its callers and their input, types its handler, and gives the OpenAPI.
import type { FastifyReply, FastifyRequest } from "fastify";
import type * as z from "zod";
import type { Context } from "../context.js";
import type { Retry, Sent } from "../turn/answers.js";

/** `operator` is the service key, or anybody on a server that has none. */
export type Access = "public" | "player" | "service" | "player or service" | "operator";

export interface Call<Params = unknown, Query = unknown, Body = unknown, Player = string | undefined> {
  readonly context: Context;
  /** The calling player's id. */
  readonly player: Player;
  /** The bearer token or service key, as it was sent. */
  readonly credential: string | undefined;
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  /** The status of success. */
  readonly status: number;
  /** Present where a write came with an Idempotency-Key. */
  readonly retry: Retry | undefined;
  readonly request: FastifyRequest;
  readonly reply: FastifyReply;
}

interface Statement<A extends Access, Params, Query, Body, Answer> {
  /** OpenAPI's operationId, which generated clients name their functions by. */
  name: string;
  at: `${"GET" | "POST" | "PUT" | "DELETE"} /${string}`;
  access: A;
  summary: string;
  description?: string;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** Where it is not the usual limit. */
  bodyBytes?: number;
  status?: 201;
  answer: z.ZodType<Answer>;
  /** For an answer that is not JSON. The handler then gives a text or a stream. */
  mediaType?: string;
  /** A POST that saves nothing, and so needs no Idempotency-Key. */
  readOnly?: true;
  /** The request or its answer holds a secret, so that what is kept for a retry opens only with the same credential. */
  sealed?: true;
  /** It takes a password, and falls under the tighter rate limit. */
  signIn?: true;
  /** Under no rate limit: a busy address must not make a healthy process look ill. */
  unlimited?: true;
  handle(
    call: Call<Params, Query, Body, A extends "player" ? string : string | undefined>,
  ): Promise<NoInfer<Answer> | Sent<NoInfer<Answer>>>;
}

export type Route = Statement<Access, unknown, unknown, unknown, unknown>;

export function route<A extends Access, Params, Query, Body, Answer>(
  statement: Statement<A, Params, Query, Body, Answer>,
): Route {
  return statement as Route;
}

export const isWrite = ({ at, readOnly }: Route): boolean => !at.startsWith("GET ") && !readOnly;
