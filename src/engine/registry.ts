// The models that this process has loaded. The library loads them all, in `all-models.ts`;
// `casus fight` loads only the one that it is asked about, which takes a fifth off its start.
import type { Model } from "../core/model.js";
import type { ModelName } from "./models.js";

export const MODEL_NAMES: readonly ModelName[] = ["ratio", "fleet", "dice"];

const loaded = new Map<unknown, Model>();

export function register(model: Model): void {
  loaded.set(model.name, model);
}

export const modelNamed = (name: unknown): Model | undefined => loaded.get(name);
