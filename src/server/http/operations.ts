import { sql } from "kysely";
import * as z from "zod";
import { VERSION } from "../version.js";
import { route } from "./route.js";

export const operationRoutes = [
  route({
    name: "getHealth",
    at: "GET /health",
    access: "public",
    unlimited: true,
    summary: "Whether this process can reach its database; 503 if not",
    answer: z.object({ status: z.literal("ok"), database: z.enum(["embedded", "postgresql"]), version: z.string() }),
    async handle({ context }) {
      await sql`select`.execute(context.db);
      return { status: "ok" as const, database: context.kind, version: VERSION };
    },
  }),
  route({
    name: "getMetrics",
    at: "GET /metrics",
    access: "operator",
    summary: "This process's metrics, for Prometheus",
    description: "Open to all on a server that has no service key.",
    mediaType: "text/plain; version=0.0.4",
    answer: z.string(),
    handle: ({ context }) => context.metrics.text(),
  }),
];
