import fc from "fast-check";

// The same cases on every run. `SEED=7 RUNS=5000 npm test` searches elsewhere, and longer.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 300) });
