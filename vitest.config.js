import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,test}/**/*.test.ts"],
    setupFiles: ["src/testing/seed.ts"],
    isolate: false,
    maxWorkers: "100%",
    testTimeout: 60_000,
  },
});
