import { fileURLToPath } from "node:url";
import staticFiles from "@fastify/static";
import type { FastifyInstance } from "fastify";
import type { Context } from "../context.js";

/** The same folder from `src` and from `dist`. */
const BUILT = fileURLToPath(new URL("../../../dist/web", import.meta.url));

export async function serveWarRoom(app: FastifyInstance, { worlds }: Context): Promise<void> {
  await app.register(staticFiles, {
    root: BUILT,
    wildcard: false,
    preCompressed: true,
    cacheControl: false,
    // An asset's name holds the hash of its content.
    setHeaders: (response, path) =>
      response.setHeader("cache-control", /[/\\]assets[/\\]/.test(path) ? "max-age=31536000, immutable" : "no-cache"),
  });
  app.get("/site.json", { schema: { hide: true } }, async (_, reply) => {
    const { name, rules, pvpRules, hosted } = worlds.current();
    const rulesets = [...new Set([rules, pvpRules, ...hosted.rules])];
    return reply.header("cache-control", "no-cache").send({ title: name, rulesets, campaign: true });
  });
}
