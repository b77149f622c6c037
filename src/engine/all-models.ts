import type { Model } from "../core/model.js";
import { dice } from "../models/dice/index.js";
import { fleet } from "../models/fleet/index.js";
import { ratio } from "../models/ratio/index.js";
import type { ModelName } from "./models.js";
import { register } from "./registry.js";

export const MODELS: Readonly<Record<ModelName, Model>> = { ratio, fleet, dice };

for (const model of Object.values(MODELS)) register(model);
