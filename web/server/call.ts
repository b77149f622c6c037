import { isMapping } from "../../src/core/json.js";
import { setClock } from "./clock.js";
import { noteFound, noteLost, pause, refreshNow } from "./connection.js";
import { Refusal, refusalOf } from "./refusal.js";
import { endSession, session } from "./session.js";

export interface Endpoint<Input, Answer> {
  readonly at: `${"GET" | "POST" | "PUT" | "DELETE"} /${string}`;
  readonly isWrite: boolean;
  /** Never set: it carries the types. */
  readonly types?: (input: Input) => Answer;
}

export type NoInput = Record<string, never>;

/** A route, as the server states it. An input's fields fill the path's `:names`; the rest are the query or the body. */
export function endpoint<Answer, Input extends object = NoInput>(
  at: Endpoint<Input, Answer>["at"],
  { readOnly = at.startsWith("GET ") } = {},
): Endpoint<Input, Answer> {
  return { at, isWrite: !readOnly };
}

const ANSWER_MS = 20_000;
const RETRY_MS = 5000;
const WRITE_TRIES = 12;
/** What a proxy says for a server that is away, and the server for its database. */
export const AWAY = [502, 503, 504];

/** `crypto.randomUUID` is missing on plain HTTP. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function requestOf(at: string, input: object) {
  const [method = "", pattern = ""] = at.split(" ");
  const rest = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = pattern.replace(/:(\w+)/g, (_, name: string) => {
    const value = encodeURIComponent(rest.get(name));
    rest.delete(name);
    return value;
  });
  if (method === "POST" || method === "PUT")
    return { method, url: `.${path}`, body: JSON.stringify(Object.fromEntries(rest)) };
  return { method, url: `.${path}${rest.size > 0 ? `?${new URLSearchParams([...rest])}` : ""}`, body: null };
}

/** Undefined where no whole answer came. */
async function send(url: string, init: RequestInit) {
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(ANSWER_MS) });
    if (AWAY.includes(response.status)) return undefined;
    const isJson = /json/.test(response.headers.get("content-type") ?? "");
    const body: unknown = isJson ? await response.json() : undefined;
    return { status: response.status, body };
  } catch {
    return undefined;
  }
}

/**
 * Throws a `Refusal`. A write that gets no answer is sent again under the same Idempotency-Key for about a minute, so
 * it happens once at most; afterwards every query on show asks again.
 */
export async function call<Input extends object, Answer>(
  { at, isWrite }: Endpoint<Input, Answer>,
  input: NoInfer<Input>,
): Promise<Answer> {
  const { token } = session.get();
  const { url, ...request } = requestOf(at, input);
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(request.body !== null && { "content-type": "application/json" }),
    ...(isWrite && { "idempotency-key": newKey() }),
  };
  let answer = await send(url, { ...request, headers });
  for (let tries = 1; !answer && isWrite && tries < WRITE_TRIES; tries++) {
    noteLost();
    await pause(RETRY_MS);
    answer = await send(url, { ...request, headers });
  }
  if (!answer) {
    noteLost();
    const doubt = isWrite ? " When it is back, look whether this was done before you try again." : "";
    throw new Refusal("unreachable", `The server does not answer.${doubt}`);
  }

  noteFound();
  if (isWrite) refreshNow();
  const { status, body } = answer;
  if (status >= 300 || !isMapping(body)) {
    const refusal = refusalOf(status, body);
    if (refusal.code === "unauthenticated" && session.get().token === token) endSession("expired");
    throw refusal;
  }
  // A write's answer may be the replay of an old one.
  if (!isWrite && typeof body.now === "string")
    setClock(body.now, typeof body.clock_speed === "number" ? body.clock_speed : undefined);
  return body as Answer;
}
